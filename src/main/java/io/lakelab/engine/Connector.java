package io.lakelab.engine;

import com.google.errorprone.annotations.Immutable;
import io.lakelab.guard.WriteScope;
import java.time.Duration;
import java.util.Set;

/** How the kit reaches one kind of engine. */
@Immutable
public interface Connector {
  /** What every session of one lake keeps to, and where it notes its statements. */
  record Terms(WriteScope writes, Duration limit, Set<Need> needs, Journal journal) {}

  /** What the engine calls the learner's catalog. */
  String catalog(Endpoints endpoints);

  SqlSession open(Endpoints endpoints, Role role, Terms terms);
}
