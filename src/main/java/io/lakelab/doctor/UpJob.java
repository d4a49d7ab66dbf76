package io.lakelab.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.io.MoreFiles;
import com.google.common.util.concurrent.Uninterruptibles;
import io.lakelab.engine.Account;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Need;
import io.lakelab.engine.Role;
import io.lakelab.engine.trino.TrinoAccess;
import io.lakelab.environment.LakeSeeder;
import io.lakelab.environment.LocalSpark;
import io.lakelab.environment.SparkJars;
import io.lakelab.environment.embedded.EmbeddedEnvironment;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.lab.SparkIcebergVersions;
import io.lakelab.process.Cache;
import io.lakelab.process.Terminal;
import io.lakelab.process.Workspace;
import io.lakelab.report.ReportFolder;
import io.lakelab.result.Check;
import io.lakelab.result.LakelabException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps an embedded lakehouse running under a lab's own names, to do the lab on. */
public final class UpJob {
  private static final String FIRST_LINE =
      "# Written by lakelab up. Its addresses and keys last until that command ends.";

  private UpJob() {}

  /** Runs until the process is stopped. */
  public static void run(Lab lab, @Nullable Path environmentFile, Path out, Terminal terminal) {
    if (environmentFile != null
        && environmentFile.toFile().length() > 0
        && !TextFile.read(environmentFile).startsWith(FIRST_LINE)) {
      throw LakelabException.badInput(
          "%s exists, and lakelab up did not write it. Name another file."
              .formatted(TextFile.show(environmentFile)));
    }

    try (ReportFolder output = ReportFolder.claimOrNext(out);
        Workspace workspace = output.workspace(terminal)) {
      EmbeddedEnvironment environment = new EmbeddedEnvironment(workspace);
      environment.prepare(Map.of(lab, Set.of(Need.TRINO)));
      Endpoints endpoints = environment.endpoints(lab);
      endpoints.leaseTrino().close();
      LakeSeeder.load(endpoints, lab);
      String settings = connecting(endpoints, lab);
      if (environmentFile != null) {
        write(environmentFile, environmentFile(endpoints));
      }
      Check started = Check.passed("Lakehouse", "Storage, the catalog and Trino have started");
      output.write(
          output.results(
              "up",
              lab.name(),
              environment.description(),
              environment.versions(),
              List.of(started)));

      terminal.reveal(settings);
      terminal.line(
          (environmentFile == null
                  ? ""
                  : "Wrote %s for --env.\n".formatted(TextFile.show(environmentFile)))
              + "The lakehouse is up. Ctrl-C stops it and deletes its data.");
      Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
    }
  }

  private static String connecting(Endpoints endpoints, Lab lab) {
    Account learner = endpoints.account(Role.LEARNER);
    TrinoAccess trino = endpoints.trino(Role.LEARNER);
    Map<String, String> settings =
        new LinkedHashMap<>(
            Maps.filterKeys(LocalSpark.SETTINGS, key -> key.equals("spark.sql.extensions")));
    settings.putAll(endpoints.contextSettings());
    StringBuilder calls = new StringBuilder();
    settings.forEach(
        (key, value) -> calls.append("    .config(\"%s\", \"%s\")\n".formatted(key, value)));
    SparkIcebergVersions versions = lab.versions();
    return """
    # Storage: %s, bucket %s%s
    #   access key %s
    #   secret key %s

    # Trino's CLI:
    #   trino --server %s --user %s --catalog %s

    # PySpark %s:
    from pyspark.sql import SparkSession

    spark = (
        SparkSession.builder
        .config("spark.jars.packages", "%s")
    %s    .getOrCreate()
    )
    """
        .formatted(
            learner.storage().endpoint(),
            learner.bucket(),
            lab.fixtures().keys().isEmpty()
                ? ""
                : ", holding " + String.join(", ", lab.fixtures().keys().values()),
            learner.storage().accessKey(),
            learner.storage().secretKey(),
            trino.url(),
            trino.properties().get("user"),
            trino.catalog(),
            versions.spark(),
            String.join(",", SparkJars.packages(versions)),
            calls);
  }

  private static String environmentFile(Endpoints endpoints) {
    return FIRST_LINE
        + "\nname: the lakehouse of lakelab up\nspark:\n  mode: local\n"
        + account(endpoints, Role.LEARNER)
        + "shared:\n  bucket: %s\n  catalog: %s\n"
            .formatted(endpoints.sharedBucket(), endpoints.sharedCatalog())
        + Stream.of(Role.CLASSMATE, Role.MANAGER)
            .map(role -> role.key() + ":\n" + account(endpoints, role).indent(2))
            .collect(joining());
  }

  private static String account(Endpoints endpoints, Role role) {
    Account account = endpoints.account(role);
    Map<String, String> catalog = account.catalog().properties();
    return """
    storage:
      endpoint: %s
      bucket: %s
      access-key: %s
      secret-key: %s
    catalog:
      name: %s
      uri: %s
      warehouse: %s
      credential: %s
      scope: %s
    trino:
      url: %s
      user: %s
    """
        .formatted(
            account.storage().endpoint(),
            account.bucket(),
            account.storage().accessKey(),
            account.storage().secretKey(),
            account.catalog().name(),
            catalog.get("uri"),
            catalog.get("warehouse"),
            catalog.get("credential"),
            catalog.get("scope"),
            endpoints.trino(role).url(),
            endpoints.trino(role).properties().get("user"));
  }

  private static void write(Path file, String text) {
    try {
      MoreFiles.createParentDirectories(file);
      Cache.replace(file.toAbsolutePath(), text.getBytes(UTF_8));

    } catch (IOException e) {
      throw LakelabException.badInput("Cannot write %s: %s".formatted(TextFile.show(file), e));
    }
  }
}
