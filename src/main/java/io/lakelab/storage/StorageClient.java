package io.lakelab.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import com.google.common.hash.Funnels;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.diagnosis.EngineError;
import io.lakelab.guard.WriteScope;
import io.lakelab.process.Loopback;
import io.lakelab.result.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.Bucket;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** An S3 client that gives up in seconds on a store that is down. */
public final class StorageClient implements AutoCloseable {
  /**
   * S3Proxy may answer a chunked upload before its last bytes, and then drops the connection under
   * the next request. An upload that is not chunked it holds in memory. So only large ones are.
   */
  private static final long CHUNKED_FROM_BYTES = 4 << 20;

  private static final String PART = "Storage";
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(2);

  private final StorageAccess access;
  private final WriteScope writes;
  private final Duration patience;
  private final S3Client s3;
  private final Consumer<Statement> journal;

  /** A client that waits this long for each answer. */
  public StorageClient(StorageAccess access, Duration patience) {
    this(access, WriteScope.wholeLakehouse(), patience, statement -> {});
  }

  public StorageClient(
      StorageAccess access, WriteScope writes, Duration patience, Consumer<Statement> journal) {
    this.writes = writes;
    this.journal = journal;
    this.access = access;
    this.patience = patience;
    this.s3 = client(false);
  }

  private S3Client client(boolean chunking) {
    boolean remote = !Loopback.is(access.endpoint());
    return S3Client.builder()
        .endpointOverride(access.endpoint())
        .region(Region.of(access.region()))
        .forcePathStyle(access.pathStyle())
        .credentialsProvider(
            StaticCredentialsProvider.create(
                AwsBasicCredentials.create(access.accessKey(), access.secretKey())))
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
        .httpClientBuilder(
            UrlConnectionHttpClient.builder()
                .proxyConfiguration(
                    proxy ->
                        proxy.useEnvironmentVariablesValues(remote).useSystemPropertyValues(remote))
                .connectionTimeout(CONNECT_LIMIT)
                .socketTimeout(patience))
        .overrideConfiguration(
            settings ->
                settings
                    .defaultProfileFile(ProfileFile.aggregator().build())
                    .retryStrategy(retries -> retries.maxAttempts(2)))
        .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(chunking))
        .build();
  }

  public void upload(Path file, Location target) {
    writes.requireObject(target.bucket(), target.key());
    try (S3Client chunking = file.toFile().length() < CHUNKED_FROM_BYTES ? null : client(true)) {
      noted("PUT " + target, () -> requireNonNullElse(chunking, s3).putObject(put(target), file));
    }
  }

  public void write(Location target, String text) {
    writes.requireObject(target.bucket(), target.key());
    call(() -> s3.putObject(put(target), RequestBody.fromString(text)));
  }

  public void download(Location object, Path file) {
    call(
        () -> {
          try (InputStream content = s3.getObject(get(object).build())) {
            return Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
          }
        });
  }

  public String readText(Location object) {
    return call(() -> s3.getObjectAsBytes(get(object).build()).asUtf8String());
  }

  public TableMetadata readMetadata(Location file) {
    return call(
        () -> {
          try (InputStream stored = s3.getObject(get(file).build())) {
            InputStream json = file.key().contains(".gz.") ? new GZIPInputStream(stored) : stored;
            return TableMetadataParser.fromJson(file.toString(), IOUtils.toString(json, UTF_8));
          }
        });
  }

  public HashCode sha256(Location object) {
    return noted(
        "GET " + object,
        () -> {
          try (InputStream content = s3.getObject(get(object).build())) {
            Hasher hash = Hashing.sha256().newHasher();
            content.transferTo(Funnels.asOutputStream(hash));
            return hash.hash();
          }
        });
  }

  /** The first bytes of an object, or nothing if there is no such object. */
  public Optional<String> beginning(Location object, int bytes) {
    GetObjectRequest request = get(object).range("bytes=0-" + (bytes - 1)).build();
    return noted(
        "GET " + object,
        () -> {
          try {
            return Optional.of(new String(s3.getObjectAsBytes(request).asByteArray(), UTF_8));
          } catch (NoSuchKeyException e) {
            return Optional.empty();
          } catch (S3Exception e) {
            // An empty object has no range to give.
            if (e.statusCode() != 416) {
              throw e;
            }
            return Optional.of("");
          }
        });
  }

  /** The objects whose keys start with the location's, up to a number. */
  public List<Location> list(Location prefix, int most) {
    return objects(prefix, most).stream()
        .map(object -> new Location(prefix.bucket(), object.key()))
        .toList();
  }

  /** When the store took an object, by its own clock, if it has it. */
  public Optional<Instant> stored(Location object) {
    return objects(object, 1).stream()
        .filter(found -> found.key().equals(object.key()))
        .map(S3Object::lastModified)
        .findFirst();
  }

  /** The folders whose keys start with the location's. */
  public List<Location> folders(Location prefix) {
    ListObjectsV2Request request = listing(prefix).delimiter("/").build();
    return call(() -> s3.listObjectsV2Paginator(request).commonPrefixes().stream().toList())
        .stream()
        .map(folder -> new Location(prefix.bucket(), folder.prefix()))
        .toList();
  }

  public List<String> buckets() {
    return call(() -> s3.listBuckets().buckets().stream().map(Bucket::name).toList());
  }

  /** Deletes one object. Batch deletes are avoided, since older stores refuse this SDK's. */
  public void delete(Location object) {
    writes.requireObject(object.bucket(), object.key());
    call(() -> s3.deleteObject(delete -> delete.bucket(object.bucket()).key(object.key())));
  }

  @Override
  public void close() {
    s3.close();
  }

  private List<S3Object> objects(Location prefix, int most) {
    ListObjectsV2Request request = listing(prefix).maxKeys(Math.min(most, 1000)).build();
    return call(() -> s3.listObjectsV2Paginator(request).contents().stream().limit(most).toList());
  }

  private static ListObjectsV2Request.Builder listing(Location prefix) {
    return ListObjectsV2Request.builder().bucket(prefix.bucket()).prefix(prefix.key());
  }

  private static GetObjectRequest.Builder get(Location object) {
    return GetObjectRequest.builder().bucket(object.bucket()).key(object.key());
  }

  private static PutObjectRequest put(Location target) {
    return PutObjectRequest.builder().bucket(target.bucket()).key(target.key()).build();
  }

  @CanIgnoreReturnValue
  private <T> T noted(String text, IOSupplier<T> request) {
    Stopwatch watch = Stopwatch.createStarted();
    try {
      return call(request);
    } finally {
      journal.accept(Statement.of(PART, text, watch));
    }
  }

  @CanIgnoreReturnValue
  private static <T> T call(IOSupplier<T> request) {
    try {
      return request.get();
    } catch (AwsServiceException e) {
      AwsErrorDetails said = e.awsErrorDetails();
      String code = requireNonNullElse(said.errorCode(), "HTTP " + e.statusCode());
      String message = requireNonNullElse(said.errorMessage(), "no S3 error in the reply");
      throw EngineError.of(PART, List.of("S3Exception: %s: %s".formatted(code, message)));

    } catch (SdkException | IOException | UncheckedIOException e) {
      throw EngineError.of(PART, e);
    }
  }
}
