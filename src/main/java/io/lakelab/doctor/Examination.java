package io.lakelab.doctor;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.diagnosis.KnownFault;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.engine.Role;
import io.lakelab.engine.spark.SparkClient;
import io.lakelab.environment.AccessProbe;
import io.lakelab.environment.Environment;
import io.lakelab.environment.SparkSettingsCheck;
import io.lakelab.environment.existing.ExistingEnvironment;
import io.lakelab.lab.Lab;
import io.lakelab.result.Check;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import io.lakelab.steps.Expect;
import io.lakelab.storage.Location;
import io.lakelab.table.LiteralRows;
import io.lakelab.table.Rows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Probes one environment, layer by layer, on a lake of its own. */
final class Examination {
  private static final Duration PATIENCE = ExistingEnvironment.PATIENCE;
  private static final Schema SCHEMA =
      new Schema(
          Types.NestedField.optional(1, "id", Types.IntegerType.get()),
          Types.NestedField.optional(2, "name", Types.StringType.get()));
  private static final String CSV = "id,name\n1,Ada\n2,Linus\n3,Grace\n";
  private static final String BY_CATALOG = "made_by_catalog";
  private static final String BY_SPARK = "made_by_spark";
  private static final String TABLE = "${catalog}.${namespace}." + BY_SPARK;

  private static final String OWN_SCHEMA = "SHOW SCHEMAS FROM ${catalog} LIKE '${namespace}'";

  private final Environment environment;
  private final Lab lab;
  private final Endpoints endpoints;
  private final ProbeRunner findings;
  private @Nullable Lake lake;

  Examination(Environment environment, Lab lab, ProbeRunner findings) {
    this.environment = environment;
    this.lab = lab;
    this.endpoints = environment.endpoints(lab);
    this.findings = findings;
  }

  void run() {
    try {
      storage();
      catalog();
      spark();
      trino();
      roundTrip();
    } finally {
      giveBack();
    }
  }

  private void storage() {
    findings.require(
        Layer.STORAGE,
        "The store answers and lists the bucket",
        () -> AccessProbe.storage(endpoints.account(Role.LEARNER), PATIENCE));
    findings.require(
        Layer.STORAGE,
        "An object can be written, read back and deleted",
        () -> {
          lake = environment.lend(lab, Set.of(Need.SPARK, Need.TRINO));
          findings.follow(lake);
          lake.storage().write(csv(), CSV);
          if (!lake.storage().readText(csv()).equals(CSV)) {
            throw LakelabException.unmet("The store returned other bytes than it was given");
          }
          lake.storage().write(lake.folder().resolve("spare"), CSV);
          lake.storage().delete(lake.folder().resolve("spare"));
        });

    others(
        Layer.STORAGE,
        "lists their bucket",
        role -> AccessProbe.storage(endpoints.account(role), PATIENCE));
  }

  private void catalog() {
    CatalogAccess access = endpoints.account(Role.LEARNER).catalog();
    findings.require(
        Layer.CATALOG,
        access.isRest()
            ? "The catalog signs the account in and lists namespaces"
            : "The metastore's port answers",
        () -> AccessProbe.catalog(access, PATIENCE));
    if (access.isRest()) {
      findings.require(
          Layer.CATALOG,
          "The catalog creates a namespace and a table",
          List.of(Layer.STORAGE),
          () ->
              ((RestCatalogClient) lake().catalog())
                  .createEmptyTable(lake().namespace(), BY_CATALOG, SCHEMA));
    }
    others(
        Layer.CATALOG,
        "is signed in",
        role -> AccessProbe.catalog(endpoints.account(role).catalog(), PATIENCE));
  }

  private void spark() {
    findings.require(
        Layer.SPARK,
        "Spark starts, with an Iceberg that suits it",
        () -> {
          lake().spark().run("SELECT version()");
          // The crash is a use of freed memory, which a small probe seldom provokes.
          Map<String, String> versions = endpoints.spark().versions();
          if (versions.getOrDefault("Spark", "").matches("3\\.5\\.([4-9]|\\d\\d)")
              && versions.getOrDefault("Iceberg", "").matches("1\\.([0-6]\\.\\d+|7\\.[01])")) {
            throw KnownFault.SPARK_CRASH.found(
                "Spark %s has Iceberg %s".formatted(versions.get("Spark"), versions.get("Iceberg")),
                List.of());
          }
        });
    findings.require(
        Layer.SPARK,
        "Spark's settings lead to the catalog and to storage",
        () -> SparkSettingsCheck.check(lake()));
    findings.require(
        Layer.SPARK,
        "Spark reads a file through s3a://",
        () -> {
          SparkClient spark = lake().spark();
          spark.read("csv", csv().toString(), Map.of("header", "true", "inferSchema", "true"));
          Expect.count(3, spark.collect().rows().size(), "The file", "row");
        });
    findings.require(
        Layer.SPARK,
        "Spark writes an Iceberg table and reads it with a filter",
        () -> {
          lake().spark().run("CREATE NAMESPACE IF NOT EXISTS " + lake().namespaceIn(Engine.SPARK));
          lake().spark().createOrReplace(lake().table(Engine.SPARK, BY_SPARK), Map.of());
          if (!lake().catalog().tables(lake().namespace()).contains(BY_SPARK)) {
            throw KnownFault.SPARK_ELSEWHERE.found(
                "The table that Spark made is not in the environment file's catalog", List.of());
          }
          expectName("Linus", Engine.SPARK);
        });
    String call = "CALL ${catalog}.system.ancestors_of('${namespace}.%s')".formatted(BY_SPARK);
    findings.check(
        Layer.SPARK, "Iceberg's SQL extensions are loaded", () -> lake().ask(Engine.SPARK, call));
  }

  private void trino() {
    findings.require(
        Layer.TRINO,
        "Trino signs the account in and has the catalog",
        () -> lake().ask(Engine.TRINO, OWN_SCHEMA));
    boolean rest = endpoints.account(Role.LEARNER).catalog().isRest();
    List<Layer> maker = rest ? List.of() : List.of(Layer.SPARK);
    findings.require(
        Layer.TRINO,
        "Trino sees the catalog's tables",
        maker,
        () -> {
          if (lake().ask(Engine.TRINO, OWN_SCHEMA).rows().isEmpty()) {
            throw KnownFault.DIFFERENT_CATALOGS.found(
                "Trino does not list the namespace %s, which the catalog has"
                    .formatted(lake().namespace()),
                List.of());
          }
        });
    findings.require(
        Layer.TRINO,
        "Trino writes to storage and reads from it",
        maker,
        () -> {
          String table = lake().table(Engine.TRINO, "made_by_trino");
          try {
            lake().session(Engine.TRINO).run("CREATE TABLE %s AS SELECT 1 AS id".formatted(table));
          } catch (LakelabException problem) {
            // The catalog has just answered Trino, so a wait or a refused connection is storage's.
            boolean unreached =
                !(problem instanceof EngineError) || problem.failure().exit() == Exit.UNREACHABLE;
            throw unreached
                ? KnownFault.TRINO_CANNOT_REACH_STORAGE.found(
                    "Trino could not create a table", List.of(problem.failure().message()))
                : problem;
          }
          Expect.count(
              1, lake().ask(Engine.TRINO, "SELECT sum(id) FROM " + table).count(), table, "row");
        });
  }

  private void roundTrip() {
    findings.require(
        Layer.ROUND_TRIP, "Trino reads what Spark wrote", () -> expectName("Linus", Engine.TRINO));
    findings.observe(
        Layer.ROUND_TRIP,
        "Spark reads what Trino changed",
        () -> {
          expectName("Linus", Engine.SPARK);
          lake().ask(Engine.TRINO, "UPDATE %s SET name = 'Edsger' WHERE id = 2".formatted(TABLE));
          boolean stale = Objects.equals(name(Engine.SPARK).first(1), List.of(List.of("Linus")));
          lake().ask(Engine.SPARK, "REFRESH TABLE " + TABLE);
          expectName("Edsger", Engine.SPARK);
          return stale ? note(KnownFault.SPARK_CACHE) : "";
        });
  }

  /** A probe of each further account that the environment has. */
  private void others(Layer layer, String what, Consumer<Role> probe) {
    for (Role role : Sets.difference(endpoints.roles(), Set.of(Role.LEARNER))) {
      findings.check(layer, "The %s %s".formatted(role.key(), what), () -> probe.accept(role));
    }
  }

  private void giveBack() {
    try {
      if (lake != null) {
        lake.close();
      }
    } catch (LakelabException problem) {
      findings.add(
          Check.failed(
              Layer.CATALOG.label(),
              "What the probes made is removed",
              problem.failure().ending(Exit.FAILED)));
    }
  }

  private void expectName(String expected, Engine engine) {
    Expect.rows(
        new LiteralRows(List.of("name"), List.of(List.of(expected))),
        name(engine),
        "Row 2 in " + engine.label());
  }

  private Rows name(Engine engine) {
    return lake().ask(engine, "SELECT name FROM %s WHERE id = 2".formatted(TABLE)).rows();
  }

  /** A fault that the labs can live with is named, and fails nothing. */
  private static String note(KnownFault fault) {
    return "Note (%s): %s %s"
        .formatted(fault.diagnosis().fault(), fault.diagnosis().cause(), fault.diagnosis().fix());
  }

  private Location csv() {
    return lake().folder().resolve("probe.csv");
  }

  private Lake lake() {
    return requireNonNull(lake);
  }
}
