package io.lakelab.environment.existing;

import io.lakelab.process.Workspace;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Makes this JVM and the kit's children trust a private CA, beside the usual ones. */
final class PrivateCaTrust {
  private static final String PROPERTY = "javax.net.ssl.trustStore";
  private static final Set<Certificate> TRUSTED = new LinkedHashSet<>();

  private PrivateCaTrust() {}

  /** The certificates in a file, or none if it is no file of certificates. */
  static List<Certificate> certificatesIn(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(in));
    } catch (IOException | GeneralSecurityException e) {
      return List.of();
    }
  }

  /** The S3, REST and JDBC clients have one thing in common: they read the JVM's default store. */
  static synchronized void add(Path pem, Workspace workspace) {
    try {
      if (TRUSTED.isEmpty()) {
        TRUSTED.addAll(List.of(((X509TrustManager) managers(null)[0]).getAcceptedIssuers()));
      }
      TRUSTED.addAll(certificatesIn(pem));
      // JKS, because its certificates can be read without a password.
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      for (Certificate certificate : TRUSTED) {
        store.setCertificateEntry("ca-" + store.size(), certificate);
      }
      Path file = workspace.scratch("trust").resolve(Secrets.randomHex(4) + ".jks");
      try (OutputStream out = Files.newOutputStream(file)) {
        store.store(out, new char[0]);
      }
      System.setProperty(PROPERTY, file.toString());
      System.clearProperty(PROPERTY + "Password");
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, managers(store), null);
      SSLContext.setDefault(context);
    } catch (IOException | GeneralSecurityException e) {
      throw LakelabException.unreachable(
          "Cannot trust the certificates in %s: %s".formatted(pem, e));
    }
  }

  /** The flags that give a child JVM the same trust as this one. */
  static List<String> flags() {
    return Stream.ofNullable(System.getProperty(PROPERTY))
        .map(file -> "-D" + PROPERTY + "=" + file)
        .toList();
  }

  private static TrustManager[] managers(@Nullable KeyStore store) throws GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return factory.getTrustManagers();
  }
}
