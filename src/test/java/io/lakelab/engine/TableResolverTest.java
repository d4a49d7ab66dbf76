package io.lakelab.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.diagnosis.NotCheckableException;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.testing.Tools;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which table a lab's name means, in a real catalog and with no engine. */
@Tag("quick")
class TableResolverTest {
  private static final Lab LAB = Lab.blank();
  private static final Schema SCHEMA =
      new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get()));

  @TempDir static Path folder;
  private static Workspace workspace;
  private static Endpoints endpoints;

  @BeforeAll
  static void makeTables() {
    workspace = Tools.workspace(folder);
    endpoints = new EmbeddedEnvironment(workspace).endpoints(LAB);
    try (RestCatalogClient catalog =
        new RestCatalogClient(endpoints.account(Role.LEARNER).catalog(), LAB.stepTimeout())) {
      catalog.createEmptyTable("default", "Orders", SCHEMA);
      catalog.createEmptyTable("silver", "sales", SCHEMA);
    }
  }

  @AfterAll
  static void stop() {
    workspace.close();
  }

  @Test
  void aNameIsFoundInAnyLetterCase() {
    try (Lake lake = Lake.toLookAt(endpoints, LAB)) {
      assertThat(lake.snapshots("orders").name()).hasToString("default.Orders");
      assertThat(lake.tableResolver().from(Engine.SPARK, "ORDERS"))
          .isEqualTo("demo.default.Orders");
    }
  }

  @Test
  void aStandInAnswersToTheLabsNameButDoesNotMakeItExist() {
    try (Lake lake = Lake.toLookAt(endpoints, LAB)) {
      lake.tableResolver().standIn("revenue", new TableResolver.Name("silver", "sales"));

      assertThat(lake.tableResolver().from(Engine.SPARK, "revenue")).isEqualTo("demo.silver.sales");
      assertThat(lake.tableResolver().own("revenue")).isEmpty();
    }
  }

  @Test
  void aTableInAnotherNamespaceIsNamedOnlyIfItIsTheLearnersOwn() {
    try (Lake lake = Lake.toLookAt(endpoints, LAB)) {
      String missing = "There is no table \"sales\" in the namespace default. It holds: Orders.";
      assertThatThrownBy(() -> lake.snapshots("sales"))
          .hasMessage(missing + " The table silver.sales is in another namespace.");

      lake.tableResolver().owning(table -> false);
      assertThatThrownBy(() -> lake.snapshots("sales")).hasMessage(missing);
    }
  }

  @Test
  void aTableFromAfterTheDeadlineIsLeftToAPerson() {
    try (Lake lake = Lake.toLookAt(endpoints, LAB)) {
      lake.tableResolver().asOf(Instant.EPOCH);

      assertThatThrownBy(() -> lake.snapshots("Orders"))
          .isInstanceOf(NotCheckableException.class)
          .hasMessageContaining("was made after the deadline");
    }
  }

  @Test
  void placeholdersTakeTheRunsNames() {
    LakeNames names = LakeNames.of("my-lab_lakelab_1", "lakelab_1");
    try (Lake lake = new Lake(endpoints, names, LAB, Set.of(), Lake.Keeper.NONE)) {
      assertThat(lake.table(Engine.SPARK, "a b")).isEqualTo("demo.`my-lab_lakelab_1`.`a b`");
      assertThat(lake.expandSql(Engine.SPARK, "${shared.catalog} '${prefix}/$1'"))
          .isEqualTo("shared_lake 's3a://warehouse/lakelab_1/$1'");
      assertThatThrownBy(() -> lake.expandSql(Engine.SPARK, "${namspace}"))
          .hasMessage("Unknown placeholder ${namspace}. The nearest is \"${namespace}\".");
    }
  }
}
