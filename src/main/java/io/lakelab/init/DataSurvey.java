package io.lakelab.init;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.engine.spark.SparkClient;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.lab.Lab;
import io.lakelab.process.Workspace;
import io.lakelab.result.Exit;
import io.lakelab.result.LakelabException;
import io.lakelab.storage.Location;
import io.lakelab.table.Column;
import io.lakelab.table.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What real Spark makes of the data, and a condition that picks some of its rows but not all.
 *
 * @param data the data with the options that it is best read with
 * @param matching how many rows meet the condition
 */
record DataSurvey(
    ImportedFixture data, List<Column> columns, long rows, String condition, long matching) {
  private static final String KEYWORDS =
      "(?i)user|current_\\w+|not|null|true|false|case|select|from|where|table|all|order|group|end";

  static DataSurvey of(ImportedFixture given, Workspace workspace) throws IOException {
    Path file = workspace.scratch("data").resolve(given.fileName());
    given.content().copyTo(MoreFiles.asByteSink(file));
    Lab lab = Lab.blank();
    EmbeddedEnvironment environment = new EmbeddedEnvironment(workspace);
    environment.prepare(Map.of(lab, Set.of(Need.SPARK)));
    try (Lake lake = environment.lend(lab, Set.of(Need.SPARK))) {
      Location object = lake.folder().resolve(given.fileName());
      lake.storage().upload(file, object);
      SparkClient spark = lake.spark();
      ImportedFixture data =
          given.keepingZeros(spark.read(given.format(), object.toString(), given.options()));
      if (!data.equals(given)) {
        spark.read(data.format(), object.toString(), data.options());
      }
      // Through a table, since Iceberg widens or refuses some of Spark's types.
      spark.run("CREATE NAMESPACE " + lake.namespaceIn(Engine.SPARK));
      String table = lake.table(Engine.SPARK, "data");
      spark.createOrReplace(table, Map.of());
      List<Column> columns =
          spark.run("SELECT * FROM %s LIMIT 0".formatted(table)).rows().columns();
      long rows = spark.run("SELECT count(*) FROM " + table).count();
      List<Column> plain =
          columns.stream()
              .filter(column -> column.name().matches("[\\p{L}\\p{N}_ ()%/#-]+"))
              .filter(column -> !column.baseType().matches("array|map|struct|binary|timestamp.*"))
              .sorted(Comparator.comparing(column -> !column.type().equals("string")))
              .toList();
      for (Column column : plain) {
        Rows found = commonest(spark, table, column, rows);
        if (!found.isEmpty()) {
          List<@Nullable Object> row = found.iterator().next();
          long matching = ((Number) requireNonNull(row.get(1))).longValue();
          return new DataSurvey(data, columns, rows, condition(column, row.get(0)), matching);
        }
      }
      throw LakelabException.badInput(
          "The data has %d rows. A lab needs a column in which at least two rows differ."
              .formatted(rows));

    } catch (EngineError error) {
      throw error.failure().exit() == Exit.UNREACHABLE
          ? error
          : LakelabException.badInput(
              "Spark cannot make a table of the data. " + error.failure().message());
    }
  }

  /** Whether a learner can get the types wrong, by reading every column as text. */
  boolean hasTypesToLose() {
    return data.format().equals("csv")
        && columns.stream().anyMatch(column -> !column.type().equals("string"));
  }

  /** The column's commonest plain value with its count, unless every row has it. */
  private static Rows commonest(SparkClient spark, String table, Column column, long rows) {
    String query =
        "SELECT CAST(%1$s AS string), count(*) FROM %2$s WHERE CAST(%1$s AS string) RLIKE '^[\\\\p{L}\\\\p{N}_ .-]{1,40}$' GROUP BY 1 HAVING count(*) < %3$d ORDER BY 2 DESC, 1 LIMIT 1"
            .formatted(Engine.SPARK.quoted(column.name()), table, rows);
    return spark.run(query).rows();
  }

  private static String condition(Column column, @Nullable Object value) {
    boolean bare = column.name().matches("[A-Za-z]\\w*") && !column.name().matches(KEYWORDS);
    String name = bare ? column.name() : Engine.SPARK.quoted(column.name());
    return column.type().equals("string")
        ? "%s = '%s'".formatted(name, value)
        : "%s = CAST('%s' AS %s)".formatted(name, value, column.type());
  }
}
