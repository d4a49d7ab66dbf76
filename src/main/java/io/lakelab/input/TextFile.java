package io.lakelab.input;

import com.google.common.base.CharMatcher;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads the text files that users write. */
public final class TextFile {
  /** The limit for YAML, Gherkin, Markdown, code and rosters. */
  public static final long LIMIT_BYTES = 5L << 20;

  private TextFile() {}

  /** The text, which must be UTF-8, without any byte-order mark. */
  public static String read(Path file) {
    return read(file, LIMIT_BYTES);
  }

  public static String read(Path file, long limitBytes) {
    try {
      if (Files.size(file) > limitBytes) {
        throw LakelabException.badInput(
            "%s is larger than the limit of %d MB.".formatted(show(file), limitBytes >> 20));
      }
      return CharMatcher.is('\uFEFF').trimLeadingFrom(Files.readString(file));
    } catch (NoSuchFileException e) {
      throw LakelabException.badInput("%s does not exist.".formatted(show(file)));
    } catch (CharacterCodingException e) {
      throw LakelabException.badInput(
          "%s is not UTF-8 text. Save it as UTF-8 (in Excel: CSV UTF-8).".formatted(show(file)));
    } catch (IOException e) {
      throw LakelabException.badInput("Cannot read %s: %s".formatted(show(file), e.getMessage()));
    }
  }

  /** The mark that the file starts with, by which Excel knows it for UTF-8, or nothing. */
  public static String byteOrderMark(Path file) {
    try (Reader text = Files.newBufferedReader(file)) {
      return text.read() == '\uFEFF' ? "\uFEFF" : "";
    } catch (IOException e) {
      throw LakelabException.badInput("Cannot read %s: %s".formatted(show(file), e.getMessage()));
    }
  }

  /** A path as the user would type it from the working folder. */
  public static String show(Path file) {
    Path here = Path.of("").toAbsolutePath();
    Path absolute = file.toAbsolutePath().normalize();
    return (absolute.startsWith(here) && !absolute.equals(here)
            ? here.relativize(absolute)
            : absolute)
        .toString()
        .replace('\\', '/');
  }

  public static HashCode sha256(Path file) {
    try {
      return MoreFiles.asByteSource(file).hash(Hashing.sha256());
    } catch (IOException e) {
      throw LakelabException.badInput("Cannot read %s: %s".formatted(show(file), e.getMessage()));
    }
  }
}
