package io.lakelab.grade.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Unpacks zips into files of its own naming, so that no name in a zip ever becomes a path. */
final class ZipUnpacker {
  static final Limits CLASS = new Limits(20_000, 2048);
  static final Limits STUDENT = new Limits(2000, 100);

  private static final Pattern ESCAPING = Pattern.compile("^/|^[A-Za-z]:|(^|/)\\.\\.(/|$)");

  private final Path folder;
  private int count;

  /** How many files, and how many megabytes of them, a zip may hold. */
  record Limits(int files, long megabytes) {}

  ZipUnpacker(Path folder) {
    this.folder = folder;
  }

  /** The zip's files by name. One that breaks a rule is refused before anything is written. */
  SortedMap<String, Path> unpack(Path zip, String label, Limits limits) {
    SortedMap<String, Path> files = new TreeMap<>();
    try (ZipFile archive = ZipFile.builder().setPath(zip).setCharset(UTF_8).get()) {
      List<ZipArchiveEntry> entries = Collections.list(archive.getEntries());
      check(entries, label, limits);
      for (ZipArchiveEntry entry : entries) {
        if (entry.isDirectory()) {
          continue;
        }
        Path file = folder.resolve(String.valueOf(count++));
        try (InputStream content = archive.getInputStream(entry)) {
          // The stated size is what the limits were checked against.
          if (Files.copy(ByteStreams.limit(content, entry.getSize() + 1), file)
              != entry.getSize()) {
            throw new IOException("%s is not of its stated size".formatted(entry.getName()));
          }
        }
        if (files.put(name(entry), file) != null) {
          throw new IOException("it holds %s twice".formatted(entry.getName()));
        }
      }
      return files;
    } catch (IOException | IllegalArgumentException e) {
      throw LakelabException.badInput(
          "%s is not a readable zip: %s".formatted(label, Throwables.getRootCause(e).getMessage()));
    }
  }

  private static void check(List<ZipArchiveEntry> entries, String label, Limits limits) {
    double bytes = entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum();
    if (entries.size() > limits.files() || bytes > (double) (limits.megabytes() << 20)) {
      throw LakelabException.badInput(
          "%s unpacks to more than the limit of %d files or %d MB."
              .formatted(label, limits.files(), limits.megabytes()));
    }
    for (ZipArchiveEntry entry : entries) {
      if (entry.isUnixSymlink() || ESCAPING.matcher(name(entry)).find()) {
        throw LakelabException.badInput(
            "%s is refused: \"%s\" %s."
                .formatted(
                    label,
                    entry.getName(),
                    entry.isUnixSymlink() ? "is a link" : "leads out of its folder"));
      }
    }
  }

  private static String name(ZipArchiveEntry entry) {
    return entry.getName().replace('\\', '/').replaceFirst("^(\\./)+", "");
  }
}
