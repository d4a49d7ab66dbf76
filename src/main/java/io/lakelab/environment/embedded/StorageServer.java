package io.lakelab.environment.embedded;

import io.lakelab.process.BackgroundTask;
import io.lakelab.result.Secrets;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.gaul.s3proxy.AuthenticationType;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.nio2blob.FilesystemNio2BlobProviderMetadata;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStore;
import org.jclouds.blobstore.BlobStoreContext;

/** S3Proxy on loopback, checking each request's signature, with every bucket a folder on disk. */
final class StorageServer implements AutoCloseable {
  private final Map<String, Map.Entry<String, BlobStore>> identities = new ConcurrentHashMap<>();
  private final BackgroundTask<BlobStoreContext> context;
  private final S3Proxy proxy;

  /** Serves folders anywhere under a root, but only those that an identity's rights name. */
  StorageServer(Path root) throws Exception {
    Properties settings = new Properties();
    settings.setProperty("jclouds.filesystem.basedir", root.toString());
    // Wiring the store up takes longer than opening the port, which is all that a learner's JVM
    // waits for.
    context =
        new BackgroundTask<>(
            "store",
            () ->
                ContextBuilder.newBuilder(new FilesystemNio2BlobProviderMetadata())
                    .credentials("unused", "unused")
                    .overrides(settings)
                    .build(BlobStoreContext.class));
    proxy =
        S3Proxy.builder()
            .endpoint(URI.create("http://127.0.0.1:0"))
            .blobStore(guarded(Optional::empty))
            .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, Secrets.make(), Secrets.make())
            .ignoreUnknownHeaders(true)
            .build();
    proxy.setBlobStoreLocator(
        (identity, bucket, key) -> identity == null ? null : identities.get(identity));
    proxy.start();
    context.start();
  }

  URI endpoint() {
    return URI.create("http://127.0.0.1:" + proxy.getPort());
  }

  void admit(AccessKeys keys, Supplier<Optional<AccessRights>> rights) {
    identities.put(keys.id(), Map.entry(keys.secret(), guarded(rights)));
  }

  void revoke(AccessKeys keys) {
    identities.remove(keys.id());
  }

  @Override
  public void close() throws Exception {
    proxy.stop();
    context.get().close();
  }

  private BlobStore guarded(Supplier<Optional<AccessRights>> rights) {
    return GuardedStore.of(() -> context.get().getBlobStore(), rights);
  }
}
