package io.lakelab.process;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import java.net.URI;
import java.util.Map;
import java.util.stream.Stream;

/** What is on this machine, and so must never be asked for through a proxy. */
public final class Loopback {
  private static final String HOSTS = "localhost,127.0.0.1,::1";

  private Loopback() {}

  public static boolean is(URI address) {
    return String.valueOf(address.getHost()).matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]");
  }

  /** Adds loopback to the hosts that a child's variables exempt from the user's proxy. */
  static void exempt(Map<String, String> variables) {
    String hosts =
        Stream.of(variables.get("no_proxy"), variables.get("NO_PROXY"), HOSTS)
            .filter(list -> !Strings.isNullOrEmpty(list))
            .distinct()
            .collect(joining(","));
    variables.putAll(Map.of("no_proxy", hosts, "NO_PROXY", hosts));
  }
}
