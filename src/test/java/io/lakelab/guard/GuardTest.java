package io.lakelab.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Need;
import io.lakelab.engine.Role;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.lab.Lab;
import io.lakelab.process.Parallel;
import io.lakelab.process.Workspace;
import io.lakelab.steps.ErrorSteps;
import io.lakelab.steps.World;
import io.lakelab.storage.Location;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statements on real engines, beside a table that is not the run's. */
class GuardTest {
  private static final Lab LAB = Lab.blank();
  private static final String REFUSED = "lakelab refused";

  @TempDir static Path folder;
  private static Workspace workspace;
  private static EmbeddedEnvironment environment;
  private static Lake owner;
  private static List<Object> theirs;

  @BeforeAll
  static void start() {
    workspace = Tools.workspace(folder.resolve("logs"));
    environment = new EmbeddedEnvironment(workspace);
    environment.prepare(Map.of(LAB, Set.of(Need.SPARK, Need.TRINO)));
    owner =
        new Lake(
            environment.endpoints(LAB), LakeNames.literal(LAB), LAB, Set.of(), Lake.Keeper.NONE);
    owner.spark().run("CREATE NAMESPACE demo.finance");
    owner.spark().run("CREATE TABLE demo.finance.ledger USING iceberg AS SELECT 1 AS id");
    owner.storage().write(new Location("warehouse", "finance/raw/a.csv"), "1\n");
    theirs = theirThings();
  }

  @AfterAll
  static void stop() {
    workspace.close();
  }

  @AfterEach
  void theirThingsAreAsTheyWere() {
    assertThat(theirThings()).isEqualTo(theirs);
  }

  @Test
  void sparkWritesOnlyInsideTheRunsNames() throws IOException {
    try (Lake lake = environment.lend(LAB, Set.of(Need.SPARK))) {
      GuardScripts.play(lake, Engine.SPARK, "spark");
    }
  }

  @Test
  void trinoWritesOnlyInsideTheRunsNames() throws IOException {
    try (Lake lake = environment.lend(LAB, Set.of(Need.TRINO))) {
      GuardScripts.play(lake, Engine.TRINO, "trino");
    }
  }

  @Test
  void theClientsOfALakeAreGuardedToo() {
    try (Lake lake = environment.lend(LAB, Set.of(Need.SPARK))) {
      Location foreign = new Location("warehouse", "finance/raw/a.csv");
      lake.spark().read("csv", foreign.toString(), Map.of());
      lake.spark().createTempView("raw");
      Stream.<Runnable>of(
              () -> lake.storage().delete(foreign),
              () -> lake.storage().write(foreign, ""),
              () -> lake.storage().write(lake.folder().resolve("../finance/raw/a.csv"), ""),
              () -> lake.catalog().drop("finance"),
              () -> lake.catalogThroughSpark().drop("finance"),
              () -> lake.spark().run("INSERT OVERWRITE raw VALUES ('2')"),
              () -> lake.spark().run("DROP TABLE ${spark.sql.defaultCatalog}.finance.ledger"),
              () -> lake.spark().createOrReplace("demo.finance.ledger", Map.of()),
              () ->
                  lake.spark()
                      .createOrReplace(
                          lake.table(Engine.SPARK, "t"),
                          Map.of("location", "s3a://warehouse/finance/raw")))
          .forEach(write -> assertThatThrownBy(write::run).hasMessageContaining(REFUSED));
    }
  }

  @Test
  void oneLearnersKeysAreNeverLentToTheNextInTheSameSpark() {
    String file = "s3a://warehouse/finance/raw/a.csv";
    try (Lake learner = environment.lend(LAB, Set.of(Need.SPARK));
        Lake classmate = environment.lend(LAB, Set.of(Need.SPARK))) {
      classmate.actAs(Role.CLASSMATE);
      Parallel.map(
          List.of(learner, classmate),
          2,
          lake -> {
            for (int i = 0; i < 5; i++) {
              if (lake.equals(learner)) {
                assertThat(lake.spark().read("csv", file, Map.of())).hasSize(1);
              } else {
                assertThatThrownBy(() -> lake.spark().read("csv", file, Map.of()))
                    .isInstanceOfSatisfying(
                        EngineError.class, error -> assertThat(error.isRefusal()).isTrue());
              }
            }
            return lake;
          });
    }
  }

  @Test
  void aLakeThatIsGradedTakesNoWriteAtAll() {
    try (Lake lake = Lake.toLookAt(environment.endpoints(LAB), LAB)) {
      assertThat(
              lake.spark()
                  .run("WITH t AS (TABLE demo.finance.ledger) SELECT count(*) FROM t")
                  .count())
          .isOne();
      Stream.<Runnable>of(
              () -> lake.spark().run("CREATE NAMESPACE " + lake.namespaceIn(Engine.SPARK)),
              () -> lake.session(Engine.TRINO).run("DELETE FROM demo.finance.ledger"),
              () -> lake.storage().write(lake.folder().resolve("note"), ""))
          .forEach(
              write -> assertThatThrownBy(write::run).hasMessageContaining("may only be read"));
    }
  }

  @Test
  void aRefusalIsNotTheErrorThatAStepExpects() {
    try (Lake lake = environment.lend(LAB, Set.of(Need.SPARK))) {
      ErrorSteps steps = new ErrorSteps(new World(LAB, lake));
      String drop = "DROP TABLE demo.finance.ledger";
      assertThatThrownBy(() -> steps.fails(Engine.SPARK, "refused", drop))
          .hasMessageStartingWith(REFUSED);
      assertThatThrownBy(() -> steps.refuses(Engine.TRINO, drop)).hasMessageStartingWith(REFUSED);
    }
  }

  private static List<Object> theirThings() {
    return List.of(
        owner.catalog().tables("finance"),
        owner.catalog().load("finance", "ledger").orElseThrow().metadataFileLocation(),
        owner.storage().list(new Location("warehouse", "finance/"), 100),
        owner.storage().list(new Location("warehouse", "warehouse/finance/"), 100));
  }
}
