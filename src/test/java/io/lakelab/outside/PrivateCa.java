package io.lakelab.outside;

import io.lakelab.process.Workspace;
import io.lakelab.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;

/** A self-signed certificate for 127.0.0.1, in the forms that MinIO, Trino and Java want. */
public record PrivateCa(Path folder) {
  public static final String PASSWORD = "key-store-password";

  public static PrivateCa make(Workspace workspace) throws Exception {
    PrivateCa ca = new PrivateCa(workspace.scratch("ca"));
    Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
    Tools.run(
        keytool,
        "-genkeypair",
        "-alias",
        "server",
        "-keyalg",
        "RSA",
        "-dname",
        "CN=lakelab test",
        "-ext",
        "san=ip:127.0.0.1",
        "-keystore",
        ca.keyStore(),
        "-storepass",
        PASSWORD);
    KeyStore store = KeyStore.getInstance(ca.keyStore().toFile(), PASSWORD.toCharArray());
    Files.writeString(
        ca.certificate(), pem("CERTIFICATE", store.getCertificate("server").getEncoded()));
    Files.writeString(
        ca.folder().resolve("private.key"),
        pem("PRIVATE KEY", store.getKey("server", PASSWORD.toCharArray()).getEncoded()));
    return ca;
  }

  public Path certificate() {
    return folder.resolve("public.crt");
  }

  public Path keyStore() {
    return folder.resolve("server.p12");
  }

  private static String pem(String kind, byte[] content) {
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
        .formatted(kind, Base64.getMimeEncoder().encodeToString(content));
  }
}
