package io.lakelab.environment.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Role;
import io.lakelab.lab.Lab;
import io.lakelab.outside.RestFixture;
import io.lakelab.outside.Services;
import io.lakelab.process.Workspace;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.Jvm;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CatalogCompatibilityTest {
  @Test
  void theCatalogPassesIcebergsRestCompatibilityKit(@TempDir Path logs) throws Exception {
    try (Workspace workspace = Tools.workspace(logs)) {
      Endpoints endpoints = new EmbeddedEnvironment(workspace).endpoints(Lab.blank());
      List<Path> jars =
          Stream.concat(
                  Splitter.on(File.pathSeparator)
                      .splitToStream(System.getProperty("java.class.path"))
                      .map(Path::of),
                  RestFixture.hadoop().resolve(workspace).stream())
              .toList();
      ProcessBuilder kit =
          Services.java(
              workspace,
              17,
              Jvm.QUICK_START,
              jars,
              "-Drck.local=false",
              "-Dhttp-client.type=urlconnection",
              "-Drck.requires-namespace-create=true",
              "io.lakelab.environment.embedded.CompatibilityKit");
      kit.environment()
          .putAll(
              RestFixture.asVariables(
                  Maps.filterKeys(
                      endpoints.account(Role.LEARNER).catalog().properties(),
                      key -> !key.contains("metrics"))));

      assertThat(Tools.run(kit))
          .containsPattern("([89]\\d|1\\d\\d) tests successful")
          .contains(" 0 tests failed");
    }
  }
}
