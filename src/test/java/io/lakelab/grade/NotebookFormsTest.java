package io.lakelab.grade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ObjectArrays;
import io.lakelab.report.Json;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import io.lakelab.testing.Tools;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The cars lab as other tools write it, through the launcher. The submissions are model-written.
 */
@Tag("slow")
class NotebookFormsTest {
  private static final String TABLE = "spark_lab_26.cars_demo.cars";
  private static final String LOAD =
      "spark.read.csv(%s, header=True, inferSchema=True, sep=';').writeTo('"
          + TABLE
          + "').create()";
  private static final String UPDATE =
      "UPDATE " + TABLE + " SET Horsepower = Horsepower * 1.05 WHERE Cylinders = ";
  private static final String REST =
      "INSERT INTO %1$s VALUES ('Test Car XYZ', 28.5, 4, 140, 95, 2400, 16.5, 82, 'USA'); DELETE FROM %1$s WHERE Car = 'Test Car XYZ'"
          .formatted(TABLE);

  @TempDir Path project;

  @Test
  void exportsGetTheMarksOfTheirWork() throws Exception {
    String databricks =
        String.join(
            "\n\n-- COMMAND ----------\n\n",
            "-- Databricks notebook source\n-- MAGIC %python\n-- MAGIC "
                + LOAD.formatted("'dbfs:/FileStore/cars.csv'"),
            "CREATE WIDGET TEXT n DEFAULT '8'",
            UPDATE + "${n}",
            REST);
    String notice =
        "\n\n# Commented out IPython magic to ensure Python compatibility.\n# %%sql\n# ";

    Lakelab.Outcome outcome =
        grade(
                Map.of(
                    "databricks.sql",
                    databricks,
                    "forgetful.sql",
                    databricks.replace(UPDATE + "${n}", "SELECT 1"),
                    "scala.sql",
                    databricks.replace(UPDATE + "${n}", "-- MAGIC %scala\n-- MAGIC update()"),
                    "colab.py",
                    "from google.colab import files\nname = next(iter(files.upload()))\n\n1 / 0\n\n"
                        + LOAD.formatted("name")
                        + notice
                        + UPDATE
                        + 8
                        + notice
                        + REST,
                    "percent.py",
                    "# %%\n"
                        + LOAD.formatted("'cars.csv'")
                        + "\n# %% language=\"sql\"\n# "
                        + UPDATE
                        + "8;\n# "
                        + REST))
            .exits(1);

    assertThat(outcome.grades())
        .isEqualTo(
            Map.of(
                "databricks",
                "100 graded",
                "forgetful",
                "60 graded",
                "scala",
                "review",
                "colab",
                "100 graded",
                "percent",
                "100 graded"));
    assertThat(outcome.file("grades.csv")).contains("the command %%scala");
  }

  @Test
  void aHangAnotherOrderAndTheOutputsAreInTheFeedback() throws Exception {
    JsonNode notebook =
        Json.MAPPER.readTree(
            Folders.notebook(
                LOAD.formatted("'data/cars.csv'"),
                "while True: pass",
                "%%sql\n" + UPDATE + "8;" + REST + "; SELECT '<script>' AS `<b>`",
                "import pandas\npandas.Series([1, 2]).plot()"));
    ((ObjectNode) notebook.at("/cells/0")).put("execution_count", 5);
    ((ObjectNode) notebook.at("/cells/2")).put("execution_count", 1);

    Lakelab.Outcome outcome =
        grade(Map.of("kim.ipynb", notebook.toString()), "--timeout", "20").exits(0);

    assertThat(outcome.grades()).isEqualTo(Map.of("kim", "100 graded"));
    assertThat(outcome.file("feedback/kim.html"))
        .contains(
            "was interrupted at kim.ipynb, cell 2, line 1",
            "cell 3 was last run before cell 1",
            "<th>&lt;b&gt;</th>",
            "<td>&lt;script&gt;</td>",
            "src=\"data:image/png;base64,iVBOR");
  }

  @Test
  void theLabDoneWhollyInPyIcebergGetsFullMarks() throws Exception {
    String right =
        """
        import pandas as pd
        import pyarrow as pa
        from pyiceberg.catalog import load_catalog

        catalog = load_catalog("lab", type="rest", warehouse="mine")
        catalog.create_namespace("cars_demo")
        cars = pa.Table.from_pandas(pd.read_csv("data/cars.csv", sep=";"))
        table = catalog.create_table("cars_demo.cars", cars.schema)
        table.append(cars)

        rows = table.scan().to_pandas()
        rows.loc[rows.Cylinders == 8, "Horsepower"] *= 1.05
        table.overwrite(pa.Table.from_pandas(rows, cars.schema))

        car = ["Test Car XYZ", 28.5, 4, 140.0, 95.0, 2400, 16.5, 82, "USA"]
        table.append(pa.Table.from_pylist([dict(zip(cars.column_names, car))], cars.schema))
        table.delete("Car == 'Test Car XYZ'")
        """;
    String filtered =
        right
            .replace("table.scan()", "table.scan('Cylinders == 8')")
            .replace("rows, cars.schema))", "rows, cars.schema), 'Cylinders == 8')");

    assertThat(
            grade(
                    Map.of(
                        "whole.py",
                        right,
                        "filtered.py",
                        filtered,
                        "undeleted.py",
                        right.replace("table.delete", "print")))
                .exits(0)
                .grades())
        .isEqualTo(
            Map.of("whole", "100 graded", "filtered", "100 graded", "undeleted", "85 graded"));
  }

  private Lakelab.Outcome grade(Map<String, String> files, String... options) throws Exception {
    Tools.require("bwrap");
    Folders.zip(project.resolve("class.zip"), files);
    return Lakelab.in(project)
        .run(
            ObjectArrays.concat(
                new String[] {"grade", "cars-crud", "class.zip"}, options, String.class));
  }
}
