package io.lakelab.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import io.lakelab.testing.Tools;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CacheTest {
  @Test
  void twoRunsFillItAtOnceAndItRepairsItself(@TempDir Path project) throws Exception {
    Folders.ordersLab(
        project,
        "Feature: Spark\n"
            + "  Scenario: Ask\n"
            + "    When I run \"SELECT 1\" in Spark\n"
            + "    Then the result is 1\n");
    Path cache = project.resolve("a cache");
    Lakelab lakelab = Lakelab.in(project).with("LAKELAB_CACHE", cache.toString());
    try (Lakelab.Running first = lakelab.start("verify");
        Lakelab.Running second = lakelab.start("verify")) {
      first.finish().exits(0);
      second.finish().exits(0);
    }
    Tools.awaitArchives();
    List<Path> archives =
        files(cache.resolve("archives")).stream()
            .filter(file -> file.endsWith("classes.jsa"))
            .toList();
    assertThat(archives).as("the kit's and Spark's").hasSize(2);

    byte[] damage = "damage".repeat(10_000).getBytes(UTF_8);
    for (Path archive : archives) {
      assertThat(archive.toFile().setWritable(true)).isTrue();
      try (FileChannel channel = FileChannel.open(archive, StandardOpenOption.WRITE)) {
        channel.write(ByteBuffer.wrap(damage), channel.size() / 2);
      }
    }
    for (Path classPath : files(cache.resolve("classpaths"))) {
      Files.write(classPath, damage);
    }

    assertThat(lakelab.run("verify").exits(0).output())
        .contains("Finding the jars")
        .doesNotContainIgnoringCase("archive");
    Tools.awaitArchives();
    for (Path archive : archives) {
      assertThat(Files.readString(archive, StandardCharsets.ISO_8859_1).contains("damagedamage"))
          .as("%s is still damaged", archive)
          .isFalse();
    }
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
