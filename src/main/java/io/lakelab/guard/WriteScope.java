package io.lakelab.guard;

import com.google.common.base.CharMatcher;
import io.lakelab.result.LakelabException;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The namespaces and paths that a lake may write to. */
public final class WriteScope {
  private static final Pattern S3_URL = Pattern.compile("s3[an]?://[^/]+/(.*)");

  /** Hadoop expands these, so that a path which spells the token may lead somewhere else. */
  private static final CharMatcher GLOB = CharMatcher.anyOf("{[");

  private static final WriteScope WHOLE_LAKEHOUSE =
      new WriteScope(namespace -> true, key -> true, "A step writes only to the lakehouse.");

  private final Predicate<String> namespaces;
  private final Predicate<String> keys;
  private final String rule;

  private WriteScope(Predicate<String> namespaces, Predicate<String> keys, String rule) {
    this.namespaces = namespaces;
    this.keys = keys;
    this.rule = rule;
  }

  /**
   * The namespaces whose names end in a token that nobody else has, and the objects whose keys hold
   * it.
   */
  public static WriteScope of(String token) {
    return new WriteScope(
        namespace -> namespace.toLowerCase(Locale.ROOT).endsWith("_" + token),
        key -> key.contains(token),
        "A scenario writes only to ${catalog}.${namespace}, and below ${prefix}.");
  }

  /** For a lakehouse that was made for the run. The local disk is still not part of it. */
  public static WriteScope wholeLakehouse() {
    return WHOLE_LAKEHOUSE;
  }

  public static WriteScope nothing() {
    return new WriteScope(namespace -> false, key -> false, "This lake may only be read.");
  }

  public boolean isWholeLakehouse() {
    return equals(WHOLE_LAKEHOUSE);
  }

  public void requireNamespace(String namespace) {
    require(holdsNamespace(namespace), "the namespace " + namespace);
  }

  public void requireObject(String bucket, String key) {
    require(holdsKey(key), "s3://%s/%s".formatted(bucket, key));
  }

  public boolean holdsNamespace(String namespace) {
    return namespaces.test(namespace);
  }

  public boolean holdsPath(String url) {
    Matcher s3 = S3_URL.matcher(url);
    return s3.matches() && GLOB.matchesNoneOf(url) && holdsKey(s3.group(1));
  }

  public void require(boolean inside, String target) {
    if (!inside) {
      throw refusal("a write to " + target);
    }
  }

  /** Not an engine's error, and so never the error that a step expects. */
  LakelabException refusal(String what) {
    return LakelabException.badInput(
        "lakelab refused %s, and has not sent it. %s".formatted(what, rule));
  }

  private boolean holdsKey(String key) {
    return keys.test(key) && !("/" + key + "/").contains("/../");
  }
}
