package io.lakelab.init.hidden;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.engine.Lake;
import io.lakelab.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("quick")
class HiddenDataGeneratorTest {
  private static final String SOLUTION =
      "SELECT * FROM orders JOIN shops USING (shop_id) WHERE order_id <> 117";
  @TempDir Path folder;
  private final Map<String, DataFile> files = new LinkedHashMap<>();

  @BeforeEach
  void writeTheFirstSet() throws IOException {
    read(
        "shops.csv",
        lines(
            "\uFEFFshop_id;name;kind\r\n",
            20,
            i -> "%d;\"Café %d\";%s\r\n".formatted(i, i, i == 7 ? "rare" : "usual")));
    read(
        "orders.csv",
        lines(
            "order_id,shop_id,amount\n101,1,1.5\n",
            200,
            i -> "%d,%d,%s\n".formatted(100 + i, 1 + (i - 1) % 20, i == 50 ? "" : i + ".5")));
    read(
        "returns.json",
        lines(
            "", 30, i -> "{\"order_id\":%d,\"why\":{\"code\":\"late\"}}\n".formatted(100 + 6 * i)));
  }

  @RepeatedTest(20)
  void itKeepsWhatASolutionMayRelyOn(RepetitionInfo repetition) {
    int seed = repetition.getCurrentRepetition();
    Map<String, List<DataFile.Row>> hidden =
        new HiddenDataGenerator(files, SOLUTION)
            .make(
                new HiddenDataGenerator.Seeds(
                    seed, seed % 2 == 0 ? OptionalLong.of(seed) : OptionalLong.empty(), Set.of()));
    List<DataFile.Row> shops = hidden.get("shops.csv");
    List<DataFile.Row> orders = hidden.get("orders.csv");
    List<List<String>> distinctOrders =
        orders.stream().map(DataFile.Row::cells).distinct().toList();

    assertThat(orders).hasSizeBetween(20, 200).hasSize(distinctOrders.size() + 1);
    assertThat(column(shops, 0)).doesNotHaveDuplicates().containsAll(column(orders, 1));
    assertThat(column(shops, 1)).doesNotHaveDuplicates().allMatch(name -> name.startsWith("\"Caf"));
    assertThat(column(shops, 2)).contains("rare", "usual");
    assertThat(column(orders, 0))
        .contains("117")
        .containsAll(column(hidden.get("returns.json"), 0));
    assertThat(column(orders, 2)).containsOnlyOnce("");
    assertThat(distinctOrders).extracting(cells -> cells.get(0)).doesNotHaveDuplicates();
    assertThat(distinctOrders).extracting(cells -> cells.get(2)).doesNotHaveDuplicates();
  }

  @Test
  void aTableThatKeepsEveryRowStillChanges() throws IOException {
    files.clear();
    read("lands.csv", "code,name\nNO,Norway\nPE,Peru\nNZ,New Zealand\nTD,Chad\nFJ,Fiji\nML,Mali\n");
    List<DataFile.Row> hidden =
        new HiddenDataGenerator(files, "code IN ('NO', 'PE', 'NZ', 'TD', 'FJ', 'ML')")
            .make(new HiddenDataGenerator.Seeds(1, OptionalLong.of(1), Set.of()))
            .get("lands.csv");

    List<DataFile.Row> first = files.get("lands.csv").rows();
    assertThat(column(hidden, 0)).isEqualTo(column(first, 0));
    assertThat(column(hidden, 1))
        .isNotEqualTo(column(first, 1))
        .hasSameElementsAs(column(first, 1));
  }

  @Test
  void rowsThatStayAreWrittenByteForByte() throws IOException {
    for (Map.Entry<String, DataFile> file : files.entrySet()) {
      file.getValue().write(file.getValue().rows(), folder.resolve("copy"));
      assertThat(folder.resolve("copy")).hasSameBinaryContentAs(folder.resolve(file.getKey()));
    }
  }

  private void read(String name, String text) throws IOException {
    files.put(
        name,
        DataFile.read(
                Folders.write(folder.resolve(name), text), Optional.<Lake>empty()::orElseThrow)
            .orElseThrow());
  }

  private static String lines(String start, int count, IntFunction<String> line) {
    return IntStream.rangeClosed(1, count).mapToObj(line).collect(joining("", start, ""));
  }

  private static List<String> column(List<DataFile.Row> rows, int position) {
    return rows.stream().map(row -> row.cells().get(position)).toList();
  }
}
