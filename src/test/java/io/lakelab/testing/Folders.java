package io.lakelab.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.report.Json;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Files for tests. */
public final class Folders {
  private Folders() {}

  /** Copies one of the shipped labs into a project folder, and returns the lab's folder. */
  @CanIgnoreReturnValue
  public static Path copyLab(String name, Path project) throws IOException {
    copy(Lakelab.HOME.resolve("fixtures").resolve(name), project.resolve("fixtures").resolve(name));
    copy(Lakelab.HOME.resolve("features").resolve(name), project.resolve("features").resolve(name));
    return project.resolve("features").resolve(name);
  }

  /** A lab of one feature on the three-row orders file. */
  public static Path ordersLab(Path project, String feature) throws IOException {
    write(
        project.resolve("features/orders/lab.yaml"),
        "bucket: shop-lake\ncatalog: shop\naliases: [mine]\nnamespace: sales\n");
    write(
        project.resolve("fixtures/orders/orders.csv"),
        "id,item,price\n1,tea,2.5\n2,jam,4.0\n3,rye,3.0\n");
    return write(project.resolve("features/orders/orders.feature"), feature).getParent();
  }

  /** A zip of texts by name. */
  @CanIgnoreReturnValue
  public static Path zip(Path file, Map<String, String> entries) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue().getBytes(UTF_8));
      }
    }
    return file;
  }

  /** Unpacks a course folder that the first release graded, and returns its grading folder. */
  public static Path releasedGrading(Path project) throws IOException {
    unzip(Lakelab.HOME.resolve("src/test/resources/released/grading-0.1.0.zip"), project);
    return project.resolve("reports/grade");
  }

  public static void unzip(Path file, Path folder) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(file)) {
      copy(zip.getPath("/"), folder);
    }
  }

  /** A notebook of these cells of code, as its file has it. */
  public static String notebook(String... cells) {
    return Json.text(
        Map.of(
            "cells",
            Stream.of(cells).map(cell -> Map.of("cell_type", "code", "source", cell)).toList()));
  }

  /** One of the cars lab's fixtures. */
  public static String cars(String name) throws IOException {
    return Files.readString(Lakelab.HOME.resolve("fixtures/cars-crud").resolve(name));
  }

  public static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path target = to.resolve(from.relativize(file).toString());
        Files.createDirectories(target.getParent());
        Files.copy(
            file, target, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }

  @CanIgnoreReturnValue
  public static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Replaces text that must be there. */
  public static void edit(Path file, String old, String replacement) throws IOException {
    assertThat(file).content(UTF_8).contains(old);
    Files.writeString(file, Files.readString(file).replace(old, replacement));
  }
}
