package io.lakelab.lab;

import static java.util.Objects.requireNonNullElse;

import io.lakelab.input.ClosestMatch;
import io.lakelab.result.LakelabException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds labs by name or path. */
public final class LabFolders {
  private LabFolders() {}

  /** The named labs, or every lab if none is named. */
  public static List<Lab> find(List<String> names) {
    if (!names.isEmpty()) {
      return names.stream().map(LabFolders::find).distinct().toList();
    }
    List<Path> all =
        roots()
            .map(LabFolders::labsIn)
            .filter(labs -> !labs.isEmpty())
            .findFirst()
            .orElseThrow(
                () ->
                    LakelabException.badInput(
                        "There is no lab under features/ here. Name a lab's folder, or start one"
                            + " with lakelab init."));
    return all.stream().map(LabFile::read).toList();
  }

  public static Lab find(String name) {
    Predicate<Path> isLab = folder -> Files.exists(folder.resolve(Lab.FILE));
    return Stream.concat(Stream.of(Path.of(name)), roots().map(root -> root.resolve(name)))
        .filter(isLab)
        .findFirst()
        .map(LabFile::read)
        .orElseThrow(
            () -> {
              List<String> known =
                  roots()
                      .flatMap(root -> labsIn(root).stream())
                      .map(folder -> folder.getFileName().toString())
                      .toList();
              return LakelabException.badInput(
                  "There is no lab \"%s\": a lab is a folder with a %s.%s"
                      .formatted(name, Lab.FILE, ClosestMatch.hint(name, known)));
            });
  }

  /** The working folder's labs, then those that came with the kit. */
  private static Stream<Path> roots() {
    return Stream.concat(
        Stream.of(Path.of("features")),
        Stream.ofNullable(System.getProperty("lakelab.home"))
            .map(home -> Path.of(home, "features")));
  }

  /** A folder of features without a lab.yaml counts too, so that it is refused and not skipped. */
  private static List<Path> labsIn(Path root) {
    File[] folders =
        root.toFile()
            .listFiles(
                folder ->
                    Stream.of(requireNonNullElse(folder.list(), new String[0]))
                        .anyMatch(file -> file.equals(Lab.FILE) || file.endsWith(".feature")));
    return folders == null ? List.of() : Stream.of(folders).map(File::toPath).sorted().toList();
  }
}
