package io.lakelab.outside;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.lakelab.process.ChildProcess;
import io.lakelab.process.Workspace;
import io.lakelab.storage.StorageAccess;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Tools;
import io.lakelab.toolchain.Jars;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** The official Trino server with its Iceberg plug-in, as Maven Central serves them. */
public record OfficialTrino(URI url, URI secureUrl) {
  public static final String VERSION = "476";
  public static final String USER = "learner";
  public static final String PASSWORD = "trino-password";

  private static final byte[] TOKEN_KEY =
      "a key of at least two hundred and fifty-six bits".getBytes(UTF_8);

  /** The unpacked server, which is kept between test runs. */
  public static Path home(Workspace workspace) throws Exception {
    Path home = workspace.cache().root().resolve("tools/trino-server-" + VERSION);
    if (!Files.exists(home.resolve(".unpacked"))) {
      Files.createDirectories(home);
      Tools.run(
          "tar",
          "-xzf",
          archive(workspace, "trino-server-core:tar.gz"),
          "-C",
          home,
          "--strip-components=1");
      Tools.run(
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "jar").toString(),
                  "xf",
                  archive(workspace, "trino-iceberg:zip").toString())
              .directory(home.resolve("plugin").toFile()));
      Files.createFile(home.resolve(".unpacked"));
    }
    return home;
  }

  /** The properties of a catalog on a REST server without sign-in. */
  public static String catalog(URI rest, StorageAccess storage) {
    return """
    connector.name=iceberg
    iceberg.catalog.type=rest
    iceberg.rest-catalog.uri=%s
    fs.native-s3.enabled=true
    s3.endpoint=%s
    s3.region=us-east-1
    s3.path-style-access=true
    s3.aws-access-key=%s
    s3.aws-secret-key=%s
    """
        .formatted(rest, storage.endpoint(), storage.accessKey(), storage.secretKey());
  }

  /**
   * Starts with these catalogs. Given a certificate, it also has a TLS port that asks for a
   * password or token.
   */
  public static OfficialTrino start(
      Workspace workspace, Map<String, String> catalogs, PrivateCa ca, List<String> flags)
      throws Exception {
    OfficialTrino trino =
        new OfficialTrino(
            Services.local("http", Services.freePort()),
            Services.local("https", Services.freePort()));
    Path home = home(workspace);
    ProcessBuilder command =
        Services.java(
            workspace,
            25,
            flags,
            List.of(home.resolve("lib/*")),
            "-Djdk.attach.allowAttachSelf=true",
            "-Dconfig=etc/config.properties",
            "io.trino.server.TrinoServer");
    Path etc = command.directory().toPath().resolve("etc");
    for (Map.Entry<String, String> catalog : catalogs.entrySet()) {
      Folders.write(etc.resolve("catalog/" + catalog.getKey() + ".properties"), catalog.getValue());
    }
    Folders.write(
        etc.resolve("config.properties"),
        """
        node.environment=test
        node.bind-ip=127.0.0.1
        node.internal-address=127.0.0.1
        http-server.http.port=%d
        discovery.uri=%s
        plugin.dir=%s
        """
                .formatted(trino.url().getPort(), trino.url(), home.resolve("plugin"))
            + (ca == null ? "" : trino.signIn(etc, ca)));
    ChildProcess child =
        Services.start(workspace, "official-trino", command, trino.url().getPort());
    HttpClient http = HttpClient.newHttpClient();
    Services.awaitReady(
        child,
        () ->
            http.send(
                    HttpRequest.newBuilder(trino.url().resolve("/v1/info")).build(),
                    HttpResponse.BodyHandlers.ofString())
                .body()
                .contains("\"starting\":false"));
    return trino;
  }

  /** A signed JSON web token for the user. */
  public static String token() {
    Function<byte[], String> encode = Base64.getUrlEncoder().withoutPadding()::encodeToString;
    String claims =
        encode.apply("{\"alg\":\"HS256\"}".getBytes(UTF_8))
            + "."
            + encode.apply("{\"sub\":\"%s\"}".formatted(USER).getBytes(UTF_8));
    return claims
        + "."
        + encode.apply(Hashing.hmacSha256(TOKEN_KEY).hashString(claims, UTF_8).asBytes());
  }

  private String signIn(Path etc, PrivateCa ca) throws Exception {
    byte[] salt = "sixteen bytes ok".getBytes(UTF_8);
    byte[] hash =
        SecretKeyFactory.getInstance("PBKDF2WithHmacSHA1")
            .generateSecret(new PBEKeySpec(PASSWORD.toCharArray(), salt, 1000, 512))
            .getEncoded();
    Folders.write(
        etc.resolve("password.db"),
        "%s:1000:%s:%s\n"
            .formatted(USER, HexFormat.of().formatHex(salt), HexFormat.of().formatHex(hash)));
    Folders.write(
        etc.resolve("password-authenticator.properties"),
        "password-authenticator.name=file\nfile.password-file=etc/password.db\n");
    Folders.write(etc.resolve("token.key"), Base64.getEncoder().encodeToString(TOKEN_KEY));
    return """
    http-server.https.enabled=true
    http-server.https.port=%d
    http-server.https.keystore.path=%s
    http-server.https.keystore.key=%s
    http-server.authentication.type=PASSWORD,JWT
    http-server.authentication.jwt.key-file=etc/token.key
    http-server.authentication.allow-insecure-over-http=true
    internal-communication.shared-secret=test
    """
        .formatted(secureUrl.getPort(), ca.keyStore(), PrivateCa.PASSWORD);
  }

  /** An archive, without the dependencies that its POM lists. */
  private static Path archive(Workspace workspace, String artifactAndType) {
    return Jars.alone(
        "Trino " + VERSION, "io.trino:%s:%s".formatted(artifactAndType, VERSION), workspace);
  }
}
