package io.lakelab.page;

import io.lakelab.result.LakelabException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Collects a page's blocks in order, giving each the directives before it and the output after it.
 */
public final class BlockCollector {
  private static final Pattern SOLUTION =
      Pattern.compile("\\s*<!--\\s*lakelab:\\s*solution\\s+\"([^\"]*)\"\\s*-->\\s*");

  private final String file;
  private final List<Block> blocks = new ArrayList<>();
  private Directives pending = Directives.NONE;
  private int pendingLine;
  private String heading = "";
  private Block.Variant tab = Block.Variant.ALWAYS;
  private int groups;
  private boolean awaitsOutput;
  private boolean adjacent;
  private boolean namesEngines;

  public BlockCollector(String file) {
    this.file = file;
  }

  /** The blocks. Where the page names no engine, what only Trino prints gives its blocks away. */
  public List<Block> blocks() {
    requireNoneWaiting();
    return blocks.stream()
        .map(
            block ->
                !namesEngines
                        && block.language() == Block.Language.SPARK_SQL
                        && block.claim() != null
                        && OutputParser.isTrinos(block.claim().lines())
                    ? block.in(Block.Language.TRINO_SQL)
                    : block)
        .toList();
  }

  void heading(String text) {
    requireNoneWaiting();
    heading = text;
    awaitsOutput = false;
  }

  /** Prose that announces output keeps it tied to the block. Other prose leaves that in doubt. */
  void prose(String text) {
    adjacent =
        adjacent
            && text.matches(
                "(?is).{0,200}\\b(output|results?|prints?|returns?|gives|see|shows?|get)\\b.{0,60}");
  }

  void comment(String html, int line) {
    Matcher withheld = SOLUTION.matcher(html);
    if (withheld.matches()) {
      blocks.add(
          new Block(
              line,
              heading,
              Block.Language.SOLUTION,
              withheld.group(1),
              "It stands for a part of the solution. Give --lab",
              null,
              null,
              tab));
      awaitsOutput = false;
      return;
    }
    try {
      Directives.body(html)
          .ifPresent(
              body ->
                  Directives.steps(body)
                      .ifPresentOrElse(
                          steps ->
                              blocks.add(
                                  new Block(
                                      line,
                                      heading,
                                      Block.Language.GHERKIN,
                                      steps,
                                      "",
                                      null,
                                      null,
                                      tab)),
                          () -> {
                            pending = pending.and(body);
                            pendingLine = line;
                          }));
    } catch (IllegalArgumentException e) {
      throw error(line, String.valueOf(e.getMessage()));
    }
  }

  void nextTab() {
    tab =
        tab.tab()
            ? new Block.Variant(tab.group(), tab.option() + 1, true)
            : new Block.Variant(++groups, 0, true);
    awaitsOutput = false;
  }

  void endTabs() {
    tab = Block.Variant.ALWAYS;
  }

  void fence(FencedBlock fence) {
    List<FencedBlock.Exchange> exchanges = fence.exchanges();
    if (!exchanges.isEmpty()) {
      Block.Variant variant = variant();
      exchanges.forEach(
          exchange -> {
            add(exchange.language(), exchange.code(), exchange.line(), "", variant);
            output(exchange.claim());
          });
      pending = Directives.NONE;
      awaitsOutput = false;
      return;
    }
    Optional<Block.Language> language = fence.language();
    if (language.isPresent() || pending.trino()) {
      code(language.orElse(Block.Language.TRINO_SQL), fence.text(), fence.line(), fence.label());
    } else {
      output(new ExpectedOutput(fence.line(), fence.text().lines().toList(), adjacent, null));
    }
  }

  void code(Block.Language language, String code, int line, String label) {
    add(language, code, line, label, variant());
    pending = Directives.NONE;
  }

  /** A Markdown table, which is as likely to be about something else unless it follows at once. */
  void table(int line, List<String> lines) {
    output(new ExpectedOutput(line, lines, adjacent, null));
  }

  /** Output for the last block. A {@code skip} before it leaves it uncompared. */
  void output(ExpectedOutput claim) {
    if (pending.equals(new Directives(false, true, null, false))) {
      pending = Directives.NONE;
    } else if (awaitsOutput && claim.lines().stream().anyMatch(text -> !text.isBlank())) {
      int last = lastCode();
      blocks.set(last, blocks.get(last).claiming(claim));
    }
    requireNoneWaiting();
    awaitsOutput = false;
  }

  LakelabException error(int line, String message) {
    return LakelabException.badInput("%s:%d  %s".formatted(file, line, message));
  }

  private void add(
      Block.Language language, String code, int line, String label, Block.Variant variant) {
    namesEngines |= pending.trino();
    String skip =
        pending.skip()
            ? "The page says to skip it"
            : language == Block.Language.OTHER && !pending.trino()
                ? "It is %s, and only Python and SQL are run".formatted(label)
                : "";
    blocks.add(
        new Block(
            line,
            heading,
            pending.trino() ? Block.Language.TRINO_SQL : language,
            pending.trino() ? code.replaceFirst("^\\s*?%%sql.*", "") : code,
            skip,
            pending.fails(),
            null,
            variant));
    awaitsOutput = true;
    adjacent = true;
  }

  /** An alternative joins the group of the block before it, or founds one with that block. */
  private Block.Variant variant() {
    if (!pending.alternative()) {
      return tab;
    }
    int last = lastCode();
    if (last < 0 || blocks.get(last).variant().tab()) {
      throw error(
          pendingLine,
          "An alternative replaces the block before it, and there is none outside a tab.");
    }
    if (blocks.get(last).variant().equals(Block.Variant.ALWAYS)) {
      blocks.set(last, blocks.get(last).as(new Block.Variant(++groups, 0, false)));
    }
    Block.Variant before = blocks.get(last).variant();
    return new Block.Variant(before.group(), before.option() + 1, false);
  }

  private int lastCode() {
    return IntStream.range(0, blocks.size())
        .filter(i -> blocks.get(i).language() != Block.Language.GHERKIN)
        .max()
        .orElse(-1);
  }

  private void requireNoneWaiting() {
    if (!pending.equals(Directives.NONE)) {
      throw error(pendingLine, "No block of code follows this directive.");
    }
  }
}
