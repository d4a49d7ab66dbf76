package io.lakelab.environment.embedded;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.lakelab.engine.Commit;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to the tables of one catalog, in order, with the metadata that each commit
 * left. So a replacement, a drop or an expiry loses no state.
 */
final class CommitLog {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path folder;
  private final List<Commit> commits = new ArrayList<>();
  private final Set<Long> snapshots = new HashSet<>();

  /**
   * Opens the log in a folder. A lake that an earlier release kept has none, and so an empty one.
   */
  CommitLog(Path folder) {
    this.folder = folder;
    try {
      for (String line : Files.exists(index()) ? Files.readAllLines(index()) : List.<String>of()) {
        remember(JSON.readValue(line, Commit.class));
      }
    } catch (IOException e) {
      throw LakelabException.unreachable(
          "Cannot read the commit log in %s: %s".formatted(folder, e));
    }
  }

  synchronized List<Commit> commits() {
    return List.copyOf(commits);
  }

  synchronized void add(Commit.Kind kind, TableIdentifier name, TableMetadata table, Signer signer)
      throws IOException {
    Snapshot current = table.currentSnapshot();
    List<Long> added =
        table.snapshots().stream()
            .map(Snapshot::snapshotId)
            .filter(id -> !snapshots.contains(id))
            .toList();
    Path file = Files.createDirectories(folder).resolve(commits.size() + ".json");
    Files.writeString(file, TableMetadataParser.toJson(table));
    append(kind, name, table.uuid(), added, current == null ? null : current.snapshotId(), signer);
  }

  /** Reads no metadata, since a table can be dropped after its files are gone. */
  synchronized void addDrop(TableIdentifier name, Signer signer) throws IOException {
    append(Commit.Kind.DROP, name, "", List.of(), null, signer);
  }

  /** A table as the commit of this number left it. */
  TableMetadata table(String number) throws IOException {
    Path file = folder.resolve(number + ".json");
    if (!number.matches("\\d+") || Files.notExists(file)) {
      throw new NoSuchTableException("The log has no commit %s", number);
    }
    return TableMetadataParser.fromJson(
        Commit.NAMESPACE + "/" + file.getFileName(), Files.readString(file));
  }

  private void append(
      Commit.Kind kind,
      TableIdentifier name,
      String tableId,
      List<Long> added,
      @Nullable Long current,
      Signer signer)
      throws IOException {
    String namespace = name.namespace().toString();
    boolean byTrino = signer == Signer.TRINO;
    Commit commit =
        new Commit(commits.size(), kind, namespace, name.name(), tableId, added, current, byTrino);
    Files.createDirectories(folder);
    Files.writeString(index(), JSON.writeValueAsString(commit) + "\n", CREATE, APPEND);

    remember(commit);
  }

  private void remember(Commit commit) {
    commits.add(commit);
    snapshots.addAll(commit.added());
  }

  private Path index() {
    return folder.resolve("commits.jsonl");
  }
}
