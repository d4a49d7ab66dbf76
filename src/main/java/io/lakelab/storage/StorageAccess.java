package io.lakelab.storage;

import com.google.common.collect.ImmutableMap;
import java.net.URI;
import java.util.Map;

/** Where an S3 store is and how to sign in. */
public record StorageAccess(
    URI endpoint, String region, boolean pathStyle, String accessKey, String secretKey) {
  /** The same for Iceberg's S3FileIO. */
  public Map<String, String> icebergProperties() {
    return ImmutableMap.of(
        "io-impl",
        "org.apache.iceberg.aws.s3.S3FileIO",
        "s3.endpoint",
        endpoint.toString(),
        "s3.path-style-access",
        String.valueOf(pathStyle),
        "s3.access-key-id",
        accessKey,
        "s3.secret-access-key",
        secretKey,
        "client.region",
        region);
  }

  /** The same for Hadoop's S3A. */
  public Map<String, String> hadoopProperties() {
    return ImmutableMap.of(
        "fs.s3a.endpoint",
        endpoint.toString(),
        "fs.s3a.endpoint.region",
        region,
        "fs.s3a.path.style.access",
        String.valueOf(pathStyle),
        "fs.s3a.connection.ssl.enabled",
        String.valueOf(endpoint.getScheme().equals("https")),
        "fs.s3a.access.key",
        accessKey,
        "fs.s3a.secret.key",
        secretKey,
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3.impl",
        "org.apache.hadoop.fs.s3a.S3AFileSystem");
  }

  @Override
  public String toString() {
    return endpoint.toString();
  }
}
