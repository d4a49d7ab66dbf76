package io.lakelab.environment.existing;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import io.lakelab.engine.LakeNames;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What one lake has made, kept in the lake's own folder from before the first write until after the
 * last deletion. If the run is killed, this is how {@code lakelab clean} knows what is the kit's.
 *
 * @param roots where the catalog put the lake's tables, each ending in the lake's token
 * @param sharedWriter whether someone else's keys may have written to the shared bucket
 */
@RecordBuilder
record CleanupManifest(
    String namespace,
    Set<String> roots,
    boolean sharedWriter,
    String host,
    long process,
    String started)
    implements CleanupManifestBuilder.With {
  static final String FILE = ".lakelab.json";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Supplier<String> HOST = Suppliers.memoize(CleanupManifest::hostName);

  /** A lake lasts one scenario, so one this old on another machine belongs to a dead run. */
  private static final Duration LONGEST_LOAN = Duration.ofHours(1);

  static CleanupManifest open(LakeNames lakeNames) {
    return new CleanupManifest(
        lakeNames.namespace(),
        Set.of(),
        false,
        HOST.get(),
        ProcessHandle.current().pid(),
        Instant.now().toString());
  }

  /** The manifest in a text, if it is one, and all that it names bears the token. */
  static Optional<CleanupManifest> parse(String text, String token) {
    try {
      return Optional.of(JSON.readValue(text, CleanupManifest.class))
          .filter(
              manifest ->
                  manifest.namespace().endsWith("_" + token)
                      && manifest.roots().stream().allMatch(root -> root.endsWith(token)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  String text() {
    return JSON.valueToTree(this).toString();
  }

  CleanupManifest withRoot(String root) {
    return withRoots(ImmutableSet.<String>builder().addAll(roots).add(root).build());
  }

  boolean mayBeInUse() {
    Instant since = Instant.parse(started);
    if (!host.equals(HOST.get())) {
      return since.plus(LONGEST_LOAN).isAfter(Instant.now());
    }
    // A process that began after the lease has only inherited the number.
    return ProcessHandle.of(process)
        .map(ProcessHandle::info)
        .filter(info -> info.command().isPresent())
        .flatMap(ProcessHandle.Info::startInstant)
        .filter(since::isAfter)
        .isPresent();
  }

  private static String hostName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return String.valueOf(e.getMessage());
    }
  }
}
