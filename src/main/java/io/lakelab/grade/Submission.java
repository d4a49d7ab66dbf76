package io.lakelab.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.lakelab.input.TextFile;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SortedMap;

/**
 * What one student handed in.
 *
 * @param files each file's name, with slashes, and where its content is
 * @param defect why it could not be unpacked, or empty
 */
public record Submission(Student student, SortedMap<String, Path> files, String defect) {
  /** The SHA-256 of the names and contents. */
  String hash() {
    Hasher hash = Hashing.sha256().newHasher().putString(defect, UTF_8);
    files.forEach((name, file) -> hash.putString(name + "\0" + hashOf(file) + "\n", UTF_8));
    return hash.hash().toString();
  }

  static HashCode hashOf(Path file) {
    try {
      return MoreFiles.asByteSource(file).hash(Hashing.sha256());
    } catch (IOException e) {
      throw LakelabException.badInput(
          "Cannot read %s: %s".formatted(TextFile.show(file), e.getMessage()));
    }
  }

  Submission of(Student other) {
    return new Submission(other, files, defect);
  }
}
