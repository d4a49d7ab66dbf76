package io.lakelab.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URLEncoder;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;

/** Makes the run's credentials, and keeps them and the user's own out of everything written. */
public final class Secrets {
  private static final String MASK = "****";
  private static final String MARK = "lks";

  /** A shorter secret is masked only as a word of its own, lest it garble every other word. */
  private static final int SHORTEST = 4;

  /** What the kit made is known by its shape, so a long run has no list to keep. */
  private static final Pattern MADE = Pattern.compile(MARK + "[0-9a-f]{32}");

  private static final SecureRandom RANDOM = new SecureRandom();

  /** Longest first, so that a secret which contains another is masked whole. */
  private static final Set<String> GIVEN =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  private Secrets() {}

  /** A new secret, masked from now on. */
  public static String make() {
    return MARK + randomHex(16);
  }

  /** Random digits for a name that must not collide. */
  public static String randomHex(int bytes) {
    byte[] random = new byte[bytes];
    RANDOM.nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  /** Masks a user's secret from now on, also as it appears in a URL. */
  @CanIgnoreReturnValue
  public static String protect(String secret) {
    if (!secret.isBlank()) {
      GIVEN.add(secret);
      GIVEN.add(URLEncoder.encode(secret, UTF_8));
    }
    return secret;
  }

  public static String mask(String text) {
    String masked = text.contains(MARK) ? MADE.matcher(text).replaceAll(MASK) : text;
    for (String secret : GIVEN) {
      masked =
          secret.length() >= SHORTEST
              ? masked.replace(secret, MASK)
              : masked.replaceAll(
                  "(?<![\\p{L}\\p{N}])" + Pattern.quote(secret) + "(?![\\p{L}\\p{N}])", MASK);
    }
    return masked;
  }
}
