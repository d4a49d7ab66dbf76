package io.lakelab.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakelab.page.Cell;
import io.lakelab.testing.Folders;
import io.lakelab.toolchain.Conda;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("quick")
class ProgramTest {
  @Test
  void onlyAnImportAsksForAPackage(@TempDir Path folder) throws IOException {
    Cell script =
        Cell.script(
            """
            !pip install duckdb
            # import boto3
            import os, pyiceberg.catalog as c
            try: from trino.dbapi import connect
            print("copied from pandas")
            """,
            "App.py");
    Path module = Folders.write(folder.resolve("charts.py"), "frame.plot(kind='bar')");

    assertThat(new Program(List.of(script), Map.of("charts.py", module)).modules())
        .containsExactly("matplotlib", "os", "pyiceberg", "trino");
  }

  @ParameterizedTest
  @CsvSource({
    "seaborn,true",
    "polars=1.30,true",
    "'scipy>=1.10,<2',true",
    "other::seaborn,false",
    "--file=x,false",
    "./a.conda,false",
    "env.yml,false"
  })
  void aPackageNamesNoOtherChannelOrFile(String name, boolean allowed) {
    assertThat(name.matches(Conda.PACKAGE)).isEqualTo(allowed);
  }

  @Test
  void aPictureMustBeOne() throws IOException {
    JsonNode page =
        RunnerConfig.JSON.readTree(
            "{\"kind\": \"picture\", \"text\": \"\", \"png\": \"PHN2Zz4=\"}");
    assertThatThrownBy(() -> OutputJson.read(page)).isInstanceOf(IllegalArgumentException.class);
  }
}
