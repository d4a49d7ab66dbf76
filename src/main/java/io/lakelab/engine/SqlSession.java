package io.lakelab.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.apiguardian.api.API;

/** A signed-in session on an engine. */
@API(status = API.Status.STABLE)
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
