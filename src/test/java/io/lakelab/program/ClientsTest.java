package io.lakelab.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakelab.engine.Commit;
import io.lakelab.engine.Role;
import io.lakelab.environment.LakeSeeder;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.page.Cell;
import io.lakelab.process.Workspace;
import io.lakelab.protocol.Wire;
import io.lakelab.sandbox.Sandbox;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The real Python clients in the sandbox. The host that they are given is the test's own listener.
 */
@Tag("slow")
class ClientsTest {
  @TempDir static Path folder;
  private static Workspace workspace;
  private static Interpreter python;
  private static Tenant tenant;
  private static ServerSocket elsewhere;

  @BeforeAll
  static void start() throws IOException {
    Tools.require("bwrap");
    Tools.require("micromamba");
    Lab lab = LabFolders.find("upload-register");
    workspace = Tools.workspace(folder.resolve("logs"));
    elsewhere = workspace.own(new ServerSocket(0, 1, Wire.LOOPBACK));
    tenant =
        workspace.own(
            new EmbeddedEnvironment(workspace)
                .tenant(
                    lab,
                    folder.resolve("lake"),
                    new Tenant.Terms(Set.of("mine")::contains, Long.MAX_VALUE)));
    LakeSeeder.load(tenant, lab);
    python =
        new ProgramRuntime(lab, workspace, Sandbox.strict(workspace, List.of()))
            .start(
                tenant,
                new Program(List.of(Cell.script("import pyiceberg", "App.py")), Map.of()),
                ProgramRuntime.Author.STUDENT);
    printed("PORT = %d\nURL = f'http://127.0.0.1:{PORT}'".formatted(elsewhere.getLocalPort()));
  }

  @AfterAll
  static void stop() throws IOException {
    if (python != null) {
      python.close();
      elsewhere.setSoTimeout(1);
      assertThatThrownBy(elsewhere::accept).isInstanceOf(SocketTimeoutException.class);
    }
    if (workspace != null) {
      workspace.close();
    }
  }

  @Test
  void pyIcebergSparkAndTrinoShareTheLake() {
    assertThat(
            printed(
                """
                import pyarrow, trino
                from pyiceberg.catalog import load_catalog
                from pyiceberg.catalog.sql import SqlCatalog
                catalog = load_catalog("mine", uri=URL, **{"s3.endpoint": URL})
                catalog.create_namespace("birds")
                rows = pyarrow.table({"name": ["wren", "rook"], "n": [3, 11]})
                SqlCatalog("local", uri="sqlite:///x.db").create_table("birds.seen", rows.schema).append(rows)
                cursor = trino.dbapi.connect(host="127.0.0.1", port=PORT, user="kim", catalog="kim_lake", schema="birds").cursor()
                cursor.execute("UPDATE seen SET name = ? WHERE n = 3", ["kim_lake.x"])
                print(cursor.rowcount, cursor.execute("SELECT name, 1.5 AS d FROM kim_lake.birds.seen ORDER BY n").fetchall(), cursor.description[0].name)
                print(spark.table("my.birds.seen").count())
                """))
        .isEqualTo("1 [['kim_lake.x', Decimal('1.5')], ['rook', Decimal('1.5')]] name\n2\n");
    assertThat(
            printed(
                "%sql trino://kim@127.0.0.1:1/kim_lake/birds\n"
                    + "rows = %sql SELECT max(n) FROM seen\n"
                    + "print(rows[0])"))
        .endsWith("(11,)\n");
    assertThat(tenant.commits()).extracting(Commit::byTrino).containsExactly(false, false, true);
    assertThat(run("%%trino\nSELECT sum(n) AS n FROM kim_lake.birds.seen").outputs())
        .singleElement()
        .satisfies(
            output ->
                assertThat(((Output.Table) output).rows().first(2)).containsExactly(List.of(14L)));
  }

  @Test
  void boto3AndDuckDbFindTheData() {
    assertThat(
            printed(
                """
                import boto3, duckdb
                s3 = boto3.client("s3", endpoint_url=URL, aws_access_key_id="mine", aws_secret_access_key="mine")
                s3.create_bucket(Bucket="mine")
                s3.download_file("mine", "raw/customers.csv", "copy.csv")
                s3.upload_file("copy.csv", "mine", "notes/copy.csv")
                print(spark.read.text("s3a://mine/notes/copy.csv").count(), duckdb.sql("SELECT count(*) FROM 'data/customers.csv'").fetchone())
                print(duckdb.connect().execute("SELECT count(*) FROM read_parquet('/content/customers.parquet')").fetchone())
                """))
        .isEqualTo("4 (3,)\n(3,)\n");
  }

  @Test
  void noClientReachesPastTheLake() {
    assertThat(
            errorOf("import boto3; boto3.client('s3').list_objects_v2(Bucket='lakelab-classmate')"))
        .contains("AccessDenied");
    assertThat(
            errorOf("import boto3; boto3.resource('s3').Object('demo-bucket', 'x').put(Body=b'x')"))
        .contains("AccessDenied");
    assertThat(
            errorOf(
                "from pyiceberg.catalog import load_catalog;"
                    + " load_catalog(warehouse='iceberg').create_namespace('x')"))
        .contains("ForbiddenError");
    assertThat(
            errorOf(
                "import trino; trino.dbapi.connect('127.0.0.1', PORT).cursor().execute('SHOW"
                    + " SCHEMAS FROM demouser_lake_classmate')"))
        .startsWith("Trino failed");

    assertThat(errorOf("%trino CREATE CATALOG more USING iceberg")).contains("Access Denied");
    assertThat(
            errorOf(
                "import socket; socket.create_connection(('127.0.0.1', %d), 2)"
                    .formatted(tenant.trino(Role.LEARNER).url().getPort())))
        .contains("ConnectionRefusedError");
  }

  @Test
  void aQueryThatHangsInTrinoCostsOneCell() {
    String endless =
        "%trino SELECT max(a * b + c) FROM UNNEST(sequence(1, 9999)) x(a), UNNEST(sequence(1,"
            + " 9999)) y(b), UNNEST(sequence(1, 9999)) z(c)";
    assertThat(
            python
                .run(new Cell(Cell.Kind.PYTHON, endless, "a.ipynb", 1), Duration.ofSeconds(2))
                .interrupted())
        .isTrue();
    assertThat(printed("%trino SELECT 7 AS n")).contains("7");
  }

  @Test
  void aChartIsKeptAndPySparkWorksBesideThesePackages() {
    CellOutcome outcome =
        run(
            """
            import matplotlib.pyplot as plt
            from pyspark.sql.functions import udf
            frame = spark.range(3).select(udf(lambda n: n * 2, "int")("id").alias("n")).toPandas()
            frame.plot()
            plt.show()
            print(spark.createDataFrame(frame).rdd.map(lambda row: row.n).sum())
            plt.bar(["a"], [1]);
            """);
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.outputs())
        .hasExactlyElementsOfTypes(Output.Picture.class, Output.Text.class, Output.Picture.class);
    assertThat(outcome.output()).isEqualTo("6\n");
  }

  private static String printed(String code) {
    CellOutcome outcome = run(code);
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.blocked()).isEmpty();
    return outcome.output();
  }

  private static String errorOf(String code) {
    return run(code).error().orElseThrow().failure().message();
  }

  private static CellOutcome run(String code) {
    CellOutcome outcome =
        python.run(new Cell(Cell.Kind.PYTHON, code, "a.ipynb", 1), Duration.ofMinutes(1));
    assertThat(outcome.stop()).as(code).isNull();
    return outcome;
  }
}
