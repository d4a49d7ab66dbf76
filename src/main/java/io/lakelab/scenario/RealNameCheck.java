package io.lakelab.scenario;

import io.lakelab.engine.Placeholder;
import io.lakelab.lab.HandoutNames;
import io.lakelab.result.LakelabException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds real names in a feature before any engine starts, since they would tie it to one lakehouse.
 * What keeps a run from writing to them is the guard of each session.
 */
final class RealNameCheck {
  private static final String START = "(?<![\\w.${}/-])";

  private final Map<Pattern, String> advice = new LinkedHashMap<>();
  private final HandoutNames names;

  RealNameCheck(HandoutNames names) {
    this.names = names;
    refuse("\\bs3[an]?://[\\w.-]*", "${prefix} or ${shared.prefix}");
    refuseCatalog(names.catalog(), Placeholder.CATALOG);
    refuseCatalog(names.sharedCatalog(), Placeholder.SHARED_CATALOG);
    names.aliases().forEach(alias -> refuseCatalog(alias, Placeholder.ALIAS));
    for (String namespace : names.namespaces()) {
      refuse(
          START
              + Pattern.quote(namespace)
              + "(?=\\.\\w)|\\b(NAMESPACE|SCHEMA|DATABASE|EXISTS|USE)\\s+"
              + Pattern.quote(namespace)
              + "\\b",
          names.namespaces().size() == 1 ? "${namespace}" : "${namespace:%s}".formatted(namespace));
    }

    refuse(
        "\\$\\{(catalog|alias|shared\\.catalog)}\\.(?!\\$\\{namespace(:\\w+)?}(?!\\w)|system\\.|information_schema\\.)[\\w${}]*",
        "${catalog}.${namespace}");
    refuse(
        "\\b(FROM|INTO|TABLE|UPDATE|JOIN|EXISTS)\\s+(?!system\\.)\\w+\\.\\w+\\.\\w+",
        "${catalog}.${namespace}");
    refuse(
        "\\$\\{(shared\\.)?prefix}(?![/\\s']|$)\\S*|\\$\\{(shared\\.)?prefix}\\S*/\\.\\./",
        "a path below ${prefix}/");
  }

  /** Refuses an argument that spells a real name or an unknown placeholder. */
  void check(String text) {
    for (MatchResult written : Placeholder.PATTERN.matcher(text).results().toList()) {
      if (Placeholder.of(written.group()) == Placeholder.ALIAS && names.aliases().isEmpty()) {
        throw LakelabException.badInput("${alias} needs a name under aliases in lab.yaml.");
      }
    }

    String unquoted = text.replaceAll("[`\"]", "");
    advice.forEach(
        (pattern, instead) -> {
          Matcher match = pattern.matcher(unquoted);
          if (match.find()) {
            throw LakelabException.badInput(
                "\"%s\" spells a real name, which could be someone's data. Write %s instead."
                    .formatted(match.group(), instead));
          }
        });
  }

  private void refuseCatalog(String name, Placeholder instead) {
    refuse(
        START + Pattern.quote(name) + "(?=\\.[\\w$])|\\b(IN|USE)\\s+" + Pattern.quote(name) + "\\b",
        instead.toString());
  }

  private void refuse(String pattern, String instead) {
    advice.put(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), instead);
  }
}
