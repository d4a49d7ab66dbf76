package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.junit.LakeExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test without Gherkin, on a private lake. */
@ExtendWith(LakeExtension.class)
class PlainLakeTest {
  @Test
  void trinoReadsWhatSparkWrote(Lake lake) {
    lake.spark()
        .run(
            "CREATE TABLE "
                + lake.table(Engine.SPARK, "numbers")
                + " USING iceberg AS SELECT * FROM range(5)");

    assertEquals(
        10,
        lake.session(Engine.TRINO)
            .run("SELECT sum(id) FROM " + lake.table(Engine.TRINO, "numbers"))
            .count());
  }
}
