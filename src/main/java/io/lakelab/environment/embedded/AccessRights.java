package io.lakelab.environment.embedded;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** What someone who has signed in to the embedded servers may reach. */
interface AccessRights {
  /** The buckets that a listing shows. */
  Set<String> buckets();

  /** The folder behind a bucket that they may use. */
  Optional<Path> folder(String bucket);

  /** A file is about to be deleted, which an earlier state of some table may need. */
  void beforeDelete(Path file) throws IOException;

  /** Counts bytes that they are about to store, and says whether there is room. */
  boolean mayStore(long bytes);

  /** Answers as the catalog server needs it. */
  CatalogServer.Client catalogs();
}
