package io.lakelab.input;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.stream.Stream;

/** What a folder holds, by name. One that is not there holds nothing. */
public final class Folder {
  private Folder() {}

  public static Stream<String> names(Path folder) {
    return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0])).sorted();
  }

  public static Stream<Path> entries(Path folder) {
    return names(folder).map(folder::resolve);
  }
}
