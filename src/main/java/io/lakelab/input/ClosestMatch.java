package io.lakelab.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what the user most likely meant to type. */
public final class ClosestMatch {
  private ClosestMatch() {}

  public static Optional<String> to(String typed, Collection<String> known) {
    String lower = typed.toLowerCase(Locale.ROOT);
    return known.stream()
        .min(
            Comparator.comparingInt(
                candidate ->
                    LevenshteinDistance.getDefaultInstance()
                        .apply(lower, candidate.toLowerCase(Locale.ROOT))));
  }

  /** A sentence to append to an error, with a leading space, or nothing if nothing is known. */
  public static String hint(String typed, Collection<String> known) {
    return to(typed, known).map(" The nearest is \"%s\"."::formatted).orElse("");
  }
}
