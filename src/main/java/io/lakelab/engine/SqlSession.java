package io.lakelab.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** A signed-in session on an engine. */
public interface SqlSession extends AutoCloseable {
  @CanIgnoreReturnValue
  Answer run(String sql);

  /** A session whose engine has ended is opened anew. */
  default boolean isAlive() {
    return true;
  }

  @Override
  void close();
}
