package io.lakelab.storage;

import com.google.common.collect.ImmutableMap;
import java.net.URI;
import java.util.Map;

/** Where an S3 store is and how to sign in. */
public record StorageAccess(
    URI endpoint, String region, boolean pathStyle, String accessKey, String secretKey) {
  public StorageAccess withPathStyle() {
    return new StorageAccess(endpoint, region, true, accessKey, secretKey);
  }

  /** The same for Iceberg's S3FileIO. */
  public Map<String, String> icebergProperties() {
    return ImmutableMap.<String, String>builder()
        .put("io-impl", "org.apache.iceberg.aws.s3.S3FileIO")
        .put("s3.endpoint", endpoint.toString())
        .put("s3.path-style-access", String.valueOf(pathStyle))
        .put("s3.access-key-id", accessKey)
        .put("s3.secret-access-key", secretKey)
        .put("client.region", region)
        .buildOrThrow();
  }

  /** The same for Hadoop's S3A. */
  public Map<String, String> hadoopProperties() {
    return ImmutableMap.<String, String>builder()
        .put("fs.s3a.endpoint", endpoint.toString())
        .put("fs.s3a.endpoint.region", region)
        .put("fs.s3a.path.style.access", String.valueOf(pathStyle))
        .put("fs.s3a.connection.ssl.enabled", String.valueOf(endpoint.getScheme().equals("https")))
        .put("fs.s3a.access.key", accessKey)
        .put("fs.s3a.secret.key", secretKey)
        .put(
            "fs.s3a.aws.credentials.provider",
            "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider")
        .put("fs.s3.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem")
        .buildOrThrow();
  }

  @Override
  public String toString() {
    return endpoint.toString();
  }
}
