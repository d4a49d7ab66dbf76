package io.lakelab.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lakelab.environment.LakeSeeder;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.environment.embedded.Tenant;
import io.lakelab.lab.Lab;
import io.lakelab.lab.LabFolders;
import io.lakelab.page.Cell;
import io.lakelab.process.Workspace;
import io.lakelab.sandbox.Sandbox;
import io.lakelab.table.Column;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cells in real IPython and Spark, in the sandbox. One interpreter serves all, for speed. */
class NotebookTest {
  @TempDir static Path folder;
  private static Workspace workspace;
  private static Interpreter python;
  private static int cells;

  @BeforeAll
  static void start() throws IOException {
    Tools.require("bwrap");
    Lab lab = LabFolders.find("upload-register");
    workspace = Tools.workspace(folder.resolve("logs"));
    Tenant tenant =
        workspace.own(
            new EmbeddedEnvironment(workspace)
                .tenant(
                    lab,
                    folder.resolve("lake"),
                    new Tenant.Terms(
                        bucket -> !bucket.equals(lab.names().sharedBucket()), Long.MAX_VALUE)));
    LakeSeeder.load(tenant, lab);
    python =
        new ProgramRuntime(lab, workspace, Sandbox.strict(workspace, List.of()))
            .start(
                tenant,
                new Program(
                    List.of(),
                    Map.of(
                        "week5/mine.py",
                        Folders.write(
                            folder.resolve("mine.py"),
                            "import os\nKEY = os.environ['MY_BUCKET']\n"))),
                ProgramRuntime.Author.STUDENT);
    assertThat(
            python
                .run(
                    Cell.script(
                        "import sys, mine\n"
                            + "spark.range(1).show()\n"
                            + "print(mine.KEY, {'IPython', 'pandas', 'boto3'} & set(sys.modules))",
                        "week5/App.py"),
                    Duration.ofMinutes(1))
                .output())
        .as("A script imports its own module, and no library unasked")
        .isEqualTo("+---+\n| id|\n+---+\n|  0|\n+---+\n\ndemouser-lake set()\n");
  }

  @AfterAll
  static void stop() {
    if (python != null) {
      python.close();
    }
    if (workspace != null) {
      workspace.close();
    }
  }

  static Stream<Arguments> forms() {
    return Stream.of(
        arguments(List.of("%sql\nSELECT 7 AS n", "_sqldf.first().n"), 7L),
        arguments(
            List.of(
                "dbutils.widgets.text('n', '7')",
                "%sql\nCREATE WIDGET TEXT w DEFAULT 'it';\nSELECT ${n} || :w || ':w' AS v",
                "_sqldf.first().v"),
            "7it:w"),
        arguments(List.of("dbutils.secrets.get(scope='s', key='bucket-name')"), "demouser-lake"),
        arguments(
            List.of(
                "from google.colab import drive, userdata\n"
                    + "import findspark\n"
                    + "findspark.init()\n"
                    + "drive.mount('/content/drive')\n"
                    + "%cd /content/drive/MyDrive\n"
                    + "userdata.get('BUCKET')"),
            "demouser-lake"),
        arguments(
            List.of(
                "n = 6\n%sql spark",
                "%%sql rows <<\nSELECT {{n}} + 1 AS n", "rows.DataFrame().n[0] + rows[0][0]"),
            14L),
        arguments(
            List.of(
                "n = 3",
                "%%sparksql --cache -v seen frame\nSELECT {n} AS n",
                "frame.first().n + spark.table('seen').first().n"),
            6L),
        arguments(
            List.of(
                "%%sql --limit 5 --var frame\nSELECT ';' AS v; SELECT 8 AS v;", "frame.first().v"),
            8L),
        arguments(
            List.of(
                "%env COLOUR=red\n"
                    + "!pip install one \\\n"
                    + "  two>=1 > /dev/null\n"
                    + "import os\n"
                    + "os.environ['COLOUR']"),
            "red"),
        arguments(
            List.of("%%time\nx = 4\n%time y = x + 1", "%%capture\nprint(1)\nz = y + 1", "z"), 6L),
        arguments(List.of("x = 2\nexit(0)\nx = 3", "x"), 2L),
        arguments(
            List.of(
                "%load_ext sql\nk = 2",
                "%%sql rows <<\nSELECT :k + $k + {k}", "%unload_ext sql\nrows[0][0]"),
            6L),
        arguments(List.of("%%writefile made.py\nx = 9", "import made\nmade.x"), 9L));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void aFormRunsAsInItsOwnTool(List<String> code, Object value) {
    assertThat(valueOf(code.toArray(String[]::new))).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "%%scala\\nval x = 1|the command %%scala",
        "%%bash\\ntouch x|the command %%bash",
        "!pip install a && python load.py|the command !pip install a && python load.py",
        "%unheard_of 1|the command %unheard_of 1",
        "%sql --persist frame|the option --persist of a SQL magic",
        "dbutils.fs.ls('/')|dbutils.fs.ls",
        "dbutils.widgets.text('limit', ''); dbutils.widgets.get('limit')|the value of the widget"
            + " limit",
        "from google.colab import sheets|google.colab.sheets",
        "%sql\\nOPTIMIZE t|SQL or tables that only Databricks may know"
      })
  void aFormThatIsNotUnderstoodIsNamed(String code, String name) {
    assertThat(run(code.replace("\\n", "\n")).blocked()).anyMatch(named -> named.startsWith(name));
  }

  @Test
  void aResultCarriesItsTypedRows() {
    CellOutcome outcome =
        run(
            """
            import pandas
            print("first")
            %sql SELECT 1 AS n, 2.50 AS d, 0.1F AS f, DATE '2027-01-02' AS day, TIMESTAMP '2027-01-02 03:04' AS t, array('a', NULL) AS a
            spark.range(5).show(2)
            from IPython.display import display
            display(pandas.DataFrame({"k": ["a", "a"], "v": [1.5, None]}).groupby("k").sum())
            [1, "two"]
            """);
    List<Output.Table> tables =
        Lists.newArrayList(Iterables.filter(outcome.outputs(), Output.Table.class));

    assertThat(outcome.outputs())
        .startsWith(new Output.Text("first\n"))
        .endsWith(new Output.Value("[1, 'two']\n", List.of(1L, "two")));
    assertThat(tables)
        .extracting(table -> table.rows().first(9))
        .containsExactly(
            List.of(
                List.of(
                    1L,
                    new BigDecimal("2.50"),
                    0.1f,
                    LocalDate.of(2027, 1, 2),
                    Instant.parse("2027-01-02T03:04:00Z"),
                    Arrays.asList("a", null))),
            List.of(List.of(0L), List.of(1L)),
            List.of(List.of("a", 1.5)));
    assertThat(tables).extracting(Output.Table::more).containsExactly(false, true, false);
    assertThat(tables.get(0).rows().columns()).contains(new Column("d", "decimal(3,2)"));
  }

  @Test
  void anErrorKeepsItsLineAndLaterStatementsRun() {
    CellOutcome sql = run("\n%%sql\nSELECT 1;\nSELEC 2;\nSELECT 'still run' AS v");
    assertThat(sql.errors())
        .extracting(CodeError::line, CodeError::code, CodeError::swallowed)
        .containsExactly(tuple(4, "SELEC 2;", false));
    assertThat(sql.output()).contains("still run");
    assertThat(run("\n\nx = 1\n1 / 0").errors()).extracting(CodeError::line).containsExactly(4);
    assertThat(run("\nx = 1\ny = (").errors()).extracting(CodeError::line).containsExactly(3);
    assertThat(run("%%time\nundefined").error().orElseThrow().failure().message())
        .contains("NameError");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x = 1\nwhile True: pass",
        "x = 1\nspark.range(10**15).selectExpr('max(hash(id))').show()"
      })
  void aHangCostsOneCell(String code) {
    CellOutcome hang =
        python.run(new Cell(Cell.Kind.PYTHON, code, "hang.ipynb", 1), Duration.ofSeconds(1));

    assertThat(hang.interrupted()).isTrue();
    assertThat(hang.stop()).isNull();
    assertThat(hang.errors()).extracting(CodeError::line).containsExactly(2);
    assertThat(valueOf("spark.range(3).count() + x")).isEqualTo(4L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.read.csv('data/customers.csv', header=True).count()",
        "spark.read.parquet('dbfs:/FileStore/customers.parquet').count()",
        "spark.read.format('csv').option('header',"
            + " True).load('s3a://mine/raw/customers.csv').count()",
        "spark.sql('SELECT * FROM parquet.`/content/customers.parquet`').count()",
        "len(open('/content/customers.csv').readlines()) - 1",
        "import pandas; len(pandas.read_parquet('s3://mine/customers.parquet'))",
        "import pyarrow.csv; len(pyarrow.csv.read_csv('customers.csv'))"
      })
  void aDataFileIsFoundByItsName(String code) {
    assertThat(valueOf(code)).isEqualTo(3L);
  }

  @Test
  void aFileOfTheSameNameCanBeWrittenAndNoOtherFixtureIsFound() {
    assertThat(
            valueOf(
                "spark.range(9).write.parquet('s3a://mine/out/customers.parquet')",
                "spark.read.parquet('s3a://mine/out/customers.parquet').count()"))
        .isEqualTo(9L);
    assertThat(run("open('mistakes.yaml')").error().orElseThrow().failure().message())
        .contains("FileNotFoundError");
    assertThat(
            run("open(open('customers.csv').name, 'w')").error().orElseThrow().failure().message())
        .containsPattern("Read-only|Permission denied");
    assertThat(
            run("spark.read.csv('s3a://demo-bucket/customers.csv')")
                .error()
                .orElseThrow()
                .failure()
                .evidence())
        .anyMatch(cause -> cause.contains("AccessDenied"));
  }

  @Test
  void onlyNamesAreRedirected() {
    assertThat(
            valueOf(
                """
                from pyspark.sql.functions import lit
                spark.sql("CREATE NAMESPACE kim_lake.names")
                spark.sql("SELECT 'kim_lake.a' AS data_lake").withColumn("b", lit("kim_lake.b")).writeTo("kim_lake.names.t").create()
                spark.sql("CALL kim_lake.system.rewrite_manifests('kim_lake.names.t')")
                spark.table("demouser_lake.names.t").first().asDict()
                """))
        .isEqualTo(Map.of("data_lake", "kim_lake.a", "b", "kim_lake.b"));
  }

  private static Object valueOf(String... code) {
    CellOutcome last = null;
    for (String cell : code) {
      last = run(cell);
      assertThat(last.errors()).isEmpty();
      assertThat(last.blocked()).isEmpty();
    }
    return ((Output.Value) Iterables.getLast(last.outputs())).value();
  }

  private static CellOutcome run(String code) {
    return python.run(
        Cell.notebook(code, "a.ipynb, cell " + ++cells, 1).get(0), Duration.ofMinutes(1));
  }
}
