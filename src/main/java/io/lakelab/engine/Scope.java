package io.lakelab.engine;

import io.lakelab.lab.Lab;
import io.lakelab.result.Secrets;

/**
 * The names that a lake works under.
 *
 * @param prefix the start of every key, empty or ending in a slash
 */
public record Scope(String namespace, String prefix) {
  /** How every name that the kit makes for a run begins, or for a namespace, ends. */
  public static final String MARK = "lakelab_";

  /** Names that nobody else has. */
  public static Scope fresh(Lab lab) {
    String token = MARK + Secrets.randomHex(6);
    return new Scope(lab.names().namespace() + "_" + token, token + "/");
  }

  /** The names of the handout, under which a learner works. */
  public static Scope literal(Lab lab) {
    return new Scope(lab.names().namespace(), "");
  }
}
