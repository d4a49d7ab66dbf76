package io.lakelab.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.function.Supplier;

/** Answers that have been worked out, each under a key that wholly determines it. */
public final class AnswerCache {
  private final Cache<List<Object>, Object> answers;

  /** Past this many answers, those least used are forgotten. */
  public AnswerCache(long most) {
    this.answers = CacheBuilder.newBuilder().maximumSize(most).build();
  }

  /** The work may itself ask this cache, which Guava's own loading would not allow. */
  @SuppressWarnings("unchecked") // A key always goes with the same kind of work.
  public <T> T get(List<Object> key, Supplier<T> work) {
    T answer = (T) answers.getIfPresent(key);
    if (answer == null) {
      answer = requireNonNull(work.get());
      answers.put(key, answer);
    }
    return answer;
  }
}
