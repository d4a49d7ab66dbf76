package io.lakelab.engine;

import io.lakelab.guard.WriteScope;
import io.lakelab.lab.Lab;
import io.lakelab.result.Secrets;

/**
 * The names that a lake works under.
 *
 * @param prefix the start of every key, empty or ending in a slash
 */
public record LakeNames(String namespace, String prefix, WriteScope writes) {
  /** How every name that the kit makes for a run begins, or for a namespace, ends. */
  public static final String MARK = "lakelab_";

  /** Names that nobody else has. */
  public static LakeNames fresh(Lab lab) {
    String token = MARK + Secrets.randomHex(6);
    return of(lab.names().namespace() + "_" + token, token);
  }

  /** The names that were made with a token. */
  public static LakeNames of(String namespace, String token) {
    return new LakeNames(namespace, token + "/", WriteScope.of(token));
  }

  /** What another of the handout's namespaces is called here. */
  String namespaceFor(String handoutNamespace) {
    return prefix.isEmpty() ? handoutNamespace : handoutNamespace + "_" + prefix.replace("/", "");
  }

  /** The names of the handout, on a lakehouse that was made for the run. */
  public static LakeNames literal(Lab lab) {
    return new LakeNames(lab.names().namespace(), "", WriteScope.wholeLakehouse());
  }

  /** The names of the handout, under which someone has work of their own. */
  public static LakeNames readOnly(Lab lab) {
    return new LakeNames(lab.names().namespace(), "", WriteScope.nothing());
  }
}
