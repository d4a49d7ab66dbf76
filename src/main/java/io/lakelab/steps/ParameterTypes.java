package io.lakelab.steps;

import io.cucumber.java.ParameterType;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.Role;
import io.lakelab.storage.Location;
import java.util.function.Function;
import java.util.stream.Stream;

/** The kinds of argument that steps take, beside Cucumber's own. */
public final class ParameterTypes {
  private static final String QUOTED = "\"[^\"]*\"";

  @ParameterType(Engine.LABELS)
  public Engine engine(String name) {
    return Engine.labelled(name);
  }

  /** An engine that is only named, and need not be running. */
  @ParameterType(Engine.LABELS)
  public Engine maker(String name) {
    return engine(name);
  }

  @ParameterType("the learner|another learner|a manager")
  public Role role(String label) {
    return Stream.of(Role.values())
        .filter(role -> role.label().equals(label))
        .findFirst()
        .orElseThrow();
  }

  @ParameterType("the bucket|the shared bucket")
  public Function<Lake, Location> bucket(String label) {
    return label.contains("shared") ? Lake::sharedFolder : Lake::folder;
  }

  /** A file in the lab's fixtures. */
  @ParameterType(QUOTED)
  public String file(String quoted) {
    return unquoted(quoted);
  }

  /** A table's short name. */
  @ParameterType(QUOTED)
  public String table(String quoted) {
    return unquoted(quoted);
  }

  /** The name of a task, a question, a tag or a branch, or other text that is never run. */
  @ParameterType(QUOTED)
  public String label(String quoted) {
    return unquoted(quoted);
  }

  /** A cell, as it would be written in a table. Text is in double quotes. */
  @ParameterType("-?\\d+(?:\\.\\d+)?|NULL|true|false|" + QUOTED)
  public String value(String written) {
    return written.equals("\"NULL\"") ? "'NULL'" : unquoted(written);
  }

  private static String unquoted(String text) {
    return text.startsWith("\"") ? text.substring(1, text.length() - 1) : text;
  }
}
