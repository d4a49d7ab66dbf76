package io.lakelab.storage;

import java.net.URL;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An object in a bucket, or with a key that ends in a slash or is empty, a folder. */
public record Location(String bucket, String key) {
  private static final Pattern URL = Pattern.compile("s3[an]?://([^/]+)/?(.*)");

  /** The place that an S3 URL names, if it is one. */
  public static Optional<Location> parse(String url) {
    Matcher matcher = URL.matcher(url);
    return matcher.matches()
        ? Optional.of(new Location(matcher.group(1), matcher.group(2)))
        : Optional.empty();
  }

  public Location resolve(String name) {
    return new Location(bucket, key + name);
  }

  /** As Spark reads it. */
  @Override
  public String toString() {
    return "s3a://" + bucket + "/" + key;
  }
}
