package io.lakelab.outside;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.process.Workspace;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageAccess;
import io.lakelab.storage.StorageClient;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.Conda;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The real MinIO server, from conda-forge. */
public record Minio(Workspace workspace, StorageAccess root, URI console) {
  public static Path programs(Workspace workspace) {
    Tools.require("micromamba");
    return Conda.install(
            workspace, "minio", List.of("minio-server", "minio-client"), "The tests need MinIO.")
        .resolve("bin");
  }

  /** Starts with TLS if it is given a certificate. */
  public static Minio start(Workspace workspace, PrivateCa ca, String... buckets) throws Exception {
    return start(workspace, Services.freePort(), ca, buckets);
  }

  public static Minio start(Workspace workspace, int port, PrivateCa ca, String... buckets)
      throws Exception {
    int console = Services.freePort();
    Path data = workspace.scratch("minio-" + port);
    StorageAccess root = rootAt(Services.local(ca == null ? "http" : "https", port));
    ProcessBuilder command =
        new ProcessBuilder(
            programs(workspace).resolve("minio").toString(),
            "server",
            "--address",
            "127.0.0.1:" + port,
            "--console-address",
            "127.0.0.1:" + console,
            "--certs-dir",
            (ca == null ? workspace.scratch("no-certificates") : ca.folder()).toString(),
            data.toString());
    command
        .environment()
        .putAll(
            Map.of(
                "MINIO_ROOT_USER",
                root.accessKey(),
                "MINIO_ROOT_PASSWORD",
                root.secretKey(),
                "MINIO_UPDATE",
                "off"));
    Minio minio = new Minio(workspace, root, Services.local("http", console));
    Services.awaitReady(
        Services.start(workspace, "minio", command, port),
        () ->
            minio.mc(
                    "alias",
                    "set",
                    "lab",
                    root.endpoint().toString(),
                    root.accessKey(),
                    root.secretKey(),
                    "--api",
                    "S3v4")
                != null);
    minio.mc("ready", "lab");
    for (String bucket : buckets) {
      minio.mc("mb", "lab/" + bucket);
    }
    return minio;
  }

  public static StorageAccess rootAt(URI endpoint) {
    return new StorageAccess(
        endpoint, "us-east-1", true, "root-access-key", "root/secret+key-" + endpoint.getPort());
  }

  /** A user who may use one bucket and no other. */
  public StorageAccess user(String name, String bucket) throws Exception {
    StorageAccess user =
        new StorageAccess(
            root.endpoint(), root.region(), true, name + "-key", name + "-secret-key");
    Path policy =
        Folders.write(
            workspace.scratch("policies").resolve(name),
            """
            {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["s3:*"], "Resource": ["arn:aws:s3:::%1$s", "arn:aws:s3:::%1$s/*"]}]}
            """
                .formatted(bucket));
    mc("admin", "user", "add", "lab", user.accessKey(), user.secretKey());
    mc("admin", "policy", "create", "lab", name, policy.toString());
    mc("admin", "policy", "attach", "lab", name, "--user", user.accessKey());
    return user;
  }

  /** Every object of the buckets, with a hash of its content. */
  public Map<String, String> contents(String... buckets) {
    try (StorageClient storage = storage()) {
      return Stream.of(buckets)
          .flatMap(bucket -> storage.list(new Location(bucket, ""), Integer.MAX_VALUE).stream())
          .collect(
              Collectors.toMap(Location::toString, object -> storage.sha256(object).toString()));
    }
  }

  public StorageClient storage() {
    return new StorageClient(root, Duration.ofSeconds(30));
  }

  @CanIgnoreReturnValue
  private String mc(String... arguments) throws Exception {
    return Tools.run(
        Stream.concat(
                Stream.of(
                    programs(workspace).resolve("mc"),
                    "--insecure",
                    "--config-dir",
                    workspace.scratch("mc-" + root.endpoint().getPort())),
                Stream.of(arguments))
            .toArray());
  }
}
