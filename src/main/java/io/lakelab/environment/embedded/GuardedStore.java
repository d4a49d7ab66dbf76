package io.lakelab.environment.embedded;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.reflect.Reflection;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jclouds.blobstore.BlobStore;
import org.jclouds.blobstore.domain.Blob;
import org.jclouds.blobstore.domain.BlobMetadata;
import org.jclouds.blobstore.domain.MultipartUpload;
import org.jclouds.blobstore.domain.StorageMetadata;
import org.jclouds.blobstore.domain.StorageType;
import org.jclouds.blobstore.domain.internal.MutableStorageMetadataImpl;
import org.jclouds.blobstore.domain.internal.PageSetImpl;
import org.jclouds.io.Payload;
import org.jclouds.rest.AuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * One identity's view of the store, since S3Proxy has no policies. Each bucket name is replaced by
 * its folder or refused, and so is any call that is not listed here.
 */
final class GuardedStore implements InvocationHandler {
  private static final Set<String> WITHOUT_BUCKET =
      Set.of(
          "getContext",
          "blobBuilder",
          "listAssignableLocations",
          "getMinimumMultipartPartSize",
          "getMaximumMultipartPartSize",
          "getMaximumNumberOfParts",
          "toString",
          "hashCode",
          "equals");
  private static final Set<String> BUCKET_FIRST =
      Set.of(
          "containerExists",
          "getContainerAccess",
          "list",
          "blobExists",
          "putBlob",
          "copyBlob",
          "blobMetadata",
          "getBlob",
          "removeBlob",
          "removeBlobs",
          "getBlobAccess",
          "initiateMultipartUpload",
          "listMultipartUploads");

  private final Supplier<BlobStore> store;
  private final Supplier<Optional<AccessRights>> current;

  private GuardedStore(Supplier<BlobStore> store, Supplier<Optional<AccessRights>> current) {
    this.store = store;
    this.current = current;
  }

  static BlobStore of(Supplier<BlobStore> store, Supplier<Optional<AccessRights>> rights) {
    return Reflection.newProxy(BlobStore.class, new GuardedStore(store, rights));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given)
      throws Throwable {
    Object[] arguments = given == null ? new Object[0] : given.clone();
    String name = method.getName();
    if (!WITHOUT_BUCKET.contains(name)) {
      AccessRights rights = current.get().orElseThrow(AuthorizationException::new);
      if (name.equals("list") && arguments.length == 0) {
        return new PageSetImpl<>(
            rights.buckets().stream().map(GuardedStore::listed).toList(), null);
      } else if (name.equals("createContainerInLocation")) {
        // As in us-east-1, making a bucket that one has succeeds.
        folder(rights, arguments[1]);
        return true;
      }
      guard(rights, name, arguments);
    }
    if (name.equals("removeBlob")) {
      remove((String) arguments[0], (String) arguments[1]);
      return null;
    } else if (name.equals("removeBlobs")) {
      for (Object key : (Iterable<?>) arguments[1]) {
        remove((String) arguments[0], (String) key);
      }
      return null;
    }
    try {
      return method.invoke(store.get(), arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /**
   * Hadoop deletes the marker of a folder that has files. Here that marker is the folder itself.
   */
  private void remove(String folder, String key) throws IOException {
    Path file = Path.of(folder, key).normalize();
    if (file.startsWith(folder)) {
      current.get().orElseThrow(AuthorizationException::new).beforeDelete(file);
    }
    try {
      store.get().removeBlob(folder, key);
    } catch (RuntimeException e) {
      if (!(Throwables.getRootCause(e) instanceof DirectoryNotEmptyException)) {
        throw e;
      }
    }
  }

  private void guard(AccessRights rights, String name, Object[] arguments) {
    if (BUCKET_FIRST.contains(name)) {
      arguments[0] = folder(rights, arguments[0]);
    } else if (arguments.length > 0 && arguments[0] instanceof MultipartUpload upload) {
      arguments[0] =
          MultipartUpload.create(
              folder(rights, upload.containerName()),
              upload.blobName(),
              upload.id(),
              upload.blobMetadata(),
              upload.putOptions());
    } else {
      throw new AuthorizationException();
    }
    long bytes = 0;
    if (name.equals("copyBlob")) {
      arguments[2] = folder(rights, arguments[2]);
      BlobMetadata source = store.get().blobMetadata((String) arguments[0], (String) arguments[1]);
      bytes = source == null ? 0 : source.getSize();
    } else if (name.equals("putBlob") || name.equals("uploadMultipartPart")) {
      Payload payload =
          arguments[1] instanceof Blob blob ? blob.getPayload() : (Payload) arguments[2];
      bytes = Math.max(1, requireNonNullElse(payload.getContentMetadata().getContentLength(), 0L));
    }
    if (bytes > 0 && !rights.mayStore(bytes)) {
      throw new AuthorizationException();
    }
  }

  @CanIgnoreReturnValue
  private static String folder(AccessRights rights, Object bucket) {
    return rights.folder((String) bucket).orElseThrow(AuthorizationException::new).toString();
  }

  private static StorageMetadata listed(String bucket) {
    MutableStorageMetadataImpl metadata = new MutableStorageMetadataImpl();
    metadata.setType(StorageType.CONTAINER);
    metadata.setName(bucket);
    return metadata;
  }
}
