package io.lakelab.grade.state;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The options that hold for a class until others are given. Each is null if it never was.
 *
 * @param overrides an absolute path
 * @param gradebook the name of a copy in the lab's state; likewise groups
 */
public record ClassSettings(
    @Nullable String overrides,
    @Nullable String gradebook,
    @Nullable String column,
    @Nullable BigDecimal outOf,
    @Nullable String groups) {
  public static final ClassSettings NONE = new ClassSettings(null, null, null, null, null);
}
