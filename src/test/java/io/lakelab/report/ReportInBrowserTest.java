package io.lakelab.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.testing.Browser;
import io.lakelab.testing.Folders;
import io.lakelab.testing.Lakelab;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** The report of a real run, in a real browser. */
class ReportInBrowserTest {
  private static final String MARKUP = "</script><img src=x onerror=document.title=1>";

  @TempDir static Path project;
  private static ChromeDriver browser;
  private static Path report;

  @BeforeAll
  static void runALab() throws Exception {
    browser = Browser.start();
    Folders.ordersLab(
        project,
        """
        Feature: Orders
          Background:
            Given "orders.csv" is in the bucket
            And I ingest "orders.csv" into table "orders" with:
              | header | true |
          Scenario: Counting
            Then table "orders" has 3 rows
          Scenario: Renaming <b>tea</b>
            When I update "orders" setting "item = '%s'" where "id = '1'"
            Then "item" "tea" has become "ale"
        """
            .formatted(MARKUP));
    report = Lakelab.in(project).run("verify").exits(1).out().resolve("index.html");
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void open() {
    browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    browser.get(report.toUri().toString());
  }

  @Test
  void theVerdictAndTheFailuresComeFirst() {
    assertThat(text("main"))
        .containsSubsequence(
            "Failed",
            "orders on the embedded lakehouse",
            "Failures",
            "expected ale",
            "Versions",
            "3.5.4",
            "Checks",
            "UPDATE shop.sales_");
    assertThat(
            browser.findElement(By.cssSelector(".check.failed svg")).getDomAttribute("aria-label"))
        .isEqualTo("1: append by spark, 3 records; 2: overwrite by spark, 3 records");
  }

  @Test
  void dataStaysTextAndNothingIsFetched() {
    assertThat(text("#failures")).contains(MARKUP, "Renaming <b>tea</b>");
    assertThat(browser.findElements(By.cssSelector("img, [src], a[href^=http]"))).isEmpty();
    assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
  }

  @Test
  void theKeyboardFiltersAndUnfolds() {
    new Actions(browser).sendKeys("/counting").sendKeys(Keys.TAB, Keys.TAB, Keys.ENTER).perform();

    List<WebElement> shown =
        browser.findElements(By.className("check")).stream()
            .filter(WebElement::isDisplayed)
            .toList();
    assertThat(shown)
        .singleElement()
        .satisfies(check -> assertThat(check.getText()).contains("SELECT count(*)"));
    assertThat(text("#shown")).isEqualTo("1 of 2");
  }

  @Test
  void theThemeSwitches() {
    String before = browser.findElement(By.tagName("body")).getCssValue("background-color");
    new Actions(browser).sendKeys(Keys.TAB, Keys.ENTER).perform();
    assertThat(browser.findElement(By.tagName("body")).getCssValue("background-color"))
        .isNotEqualTo(before);
  }

  @Test
  void aPhoneNeedNotScrollSideways() {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 360, "height", 740, "deviceScaleFactor", 2, "mobile", true));
    browser.executeScript("document.querySelectorAll('details').forEach(part => part.open = true)");
    assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
        .isEqualTo(360L);
  }

  private static String text(String selector) {
    return browser.findElement(By.cssSelector(selector)).getText();
  }
}
