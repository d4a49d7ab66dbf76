package io.lakelab.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.lakelab.history.LabWork.Mistake;
import io.lakelab.history.LabWork.Order;
import io.lakelab.table.Rows;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

/** Generated work on a small lab, marked on values. HistoryOnSparkTest has the same in Gherkin. */
@Tag("quick")
class ReadingPropertiesTest {
  @Property(seed = "406", tries = 500)
  void rightWorkGetsFullMarks(@ForAll long seed) {
    LabWork work = new LabWork(seed, Mistake.NONE);
    assertThat(failedChecks(work.states())).as("%s", work).isEmpty();
  }

  @Property(seed = "406", tries = 500)
  void oneRealMistakeAlwaysCosts(@ForAll long seed, @ForAll Mistake mistake) {
    Assume.that(mistake != Mistake.NONE);
    LabWork work = new LabWork(seed, mistake);
    assertThat(failedChecks(work.states())).as("%s", work).isNotEmpty();
  }

  @Property(seed = "406", tries = 100)
  void aSecondUpdateIsNeverHiddenInTheLoad(@ForAll long seed) {
    LabWork work = new LabWork(seed, Mistake.UPDATE_TWICE);
    assertThat(failedChecks(work.states())).as("%s", work).containsExactly("doubled");
  }

  private static Set<String> failedChecks(List<TableState> states) {
    Condition asked = condition(states, "id = 99", order -> order.id() == 99);
    Condition rye = condition(states, "item = 'rye'", order -> order.item().equals("rye"));
    TableHistory history =
        new TableHistory(
            states,
            Optional.of(
                new AskedChanges<>(List.of(asked), List.of(asked, rye), Set.of(), Set.of())));
    Map<String, Predicate<Reading>> checks =
        Map.of(
            "loaded",
            reading ->
                HashMultiset.create(orders(reading.ingest().difference().extra()))
                    .equals(HashMultiset.create(LabWork.FILE)),
            "doubled",
            reading ->
                reading.update("price").filter(ReadingPropertiesTest::doublesTea).isPresent(),
            "only tea",
            reading -> reading.update("price").filter(span -> touchesOnly(span, "tea")).isPresent(),
            "inserted",
            reading ->
                reading.inserts(asked).stream()
                    .anyMatch(span -> orders(span.difference().extra()).contains(LabWork.ASKED)),
            "deleted",
            reading ->
                reading.delete(asked).isPresent()
                    && asked.rowsIn().apply(states.size() - 1).isEmpty(),
            "no rye",
            reading ->
                reading
                    .delete(rye)
                    .filter(
                        span ->
                            span.difference().missing().size() == 2
                                && span.difference().extra().isEmpty())
                    .isPresent(),
            "rest alone",
            reading ->
                reading.sinceLoad().filter(span -> touchesOnly(span, "tea|rye")).isPresent());
    BiFunction<Reading, Set<String>, Set<String>> holding =
        (reading, names) -> Set.copyOf(Sets.filter(names, name -> checks.get(name).test(reading)));
    Reading best =
        new BestReading<>(
                Maps.toMap(checks.keySet(), name -> BigDecimal.TEN), Set.of("loaded"), holding)
            .of(history);
    return Sets.difference(checks.keySet(), holding.apply(best, checks.keySet()));
  }

  private static boolean doublesTea(Span span) {
    return Multisets.containsOccurrences(
        HashMultiset.create(orders(span.difference().actual())),
        HashMultiset.create(
            orders(span.difference().expected()).stream()
                .filter(order -> order.item().equals("tea"))
                .map(order -> order.times(2))
                .toList()));
  }

  private static boolean touchesOnly(Span span, String items) {
    return Stream.of(span.difference().missing(), span.copies())
        .flatMap(rows -> orders(rows).stream())
        .allMatch(order -> order.item().matches(items));
  }

  private static Condition condition(List<TableState> states, String text, Predicate<Order> test) {
    return new Condition(
        text, state -> states.get(state).rows().filter(row -> test.test(order(row))));
  }

  private static List<Order> orders(Rows rows) {
    return Streams.stream(rows).map(ReadingPropertiesTest::order).toList();
  }

  private static Order order(List<Object> row) {
    return new Order(((Number) row.get(0)).intValue(), (String) row.get(1), (Double) row.get(2));
  }
}
