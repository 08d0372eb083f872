package io.outboxee.it.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Chromium;
import io.outboxee.it.harness.Io;
import io.outboxee.it.harness.Server;
import io.outboxee.it.harness.ServerKind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** The shop's page in Chromium. It leaves screenshots in {@code target}. */
@EnabledIfSystemProperty(named = "browser", matches = "true")
class PageIT {

  private static final String MARKUP = "<img src=x onerror=alert(1)>&amp;";

  private ChromeDriver browser;

  @Test
  void aSecondTabKeepsUpThroughACrash() {
    try (Server server = ShopIT.start(ServerKind.LIBERTY.server().h2());
        Chromium chromium = Chromium.start()) {
      browser = chromium.driver();
      String first = open(server);
      browser.switchTo().newWindow(WindowType.TAB);
      String second = open(server);

      browser.switchTo().window(first);
      orderByKeyboard();
      browser.switchTo().window(second);
      expect("#orders bdi", MARKUP);
      expect("#revenue", "€32.00");
      expect(".receipt", "Receipt sent");
      expect("#inbox bdi", MARKUP);

      browser.findElement(By.id("mail")).click();
      Io.await("the mail server to be off")
          .until(browser.findElement(By.id("mail-down"))::isDisplayed);
      new Shopper(server).order("Grace", "HARBOUR", "1");
      Io.await("a second try").until(() -> texts(".receipt").get(0).startsWith("Owed · try"));
      server.kill();
      expect("#connection", "Reconnecting");
      photograph(chromium, "crashed", 1280, "dark");

      server.start();
      expect(".receipt", "Receipt sent", "Receipt sent");
      expect("#revenue", "€44.50");
      expect("#inbox bdi", MARKUP);
      expect("#connection", "Live");
      photograph(chromium, "restarted", 1280, "light");
      photograph(chromium, "phone", 320, "light");
      assertThat(browser.executeScript("return document.documentElement.scrollWidth"))
          .isEqualTo(320L);
      aDoubleClickOrAHeldKeyOrdersOnce(chromium);
    }
  }

  /** The second click comes after the answer to the first. */
  private void aDoubleClickOrAHeldKeyOrdersOnce(Chromium chromium) {
    browser.findElement(By.name("customer")).sendKeys("Ada");
    chromium.click("#order button", 1);
    Io.await("the answer").until(() -> texts("#outcome").get(0).contains("is placed"));
    browser.executeScript("fetch = () => { document.title = 'ordered again'; }");
    chromium.click("#order button", 2);
    chromium.repeatEnter();
    assertThat(browser.getTitle()).doesNotContain("ordered again");
  }

  private String open(Server server) {
    browser.get(server.uri("/shop/").toString());
    expect("#connection", "Live");
    return browser.getWindowHandle();
  }

  /** Two bags of the second coffee. */
  private void orderByKeyboard() {
    new Actions(browser)
        .sendKeys(
            Keys.TAB,
            Keys.TAB,
            Keys.ARROW_RIGHT,
            Keys.TAB,
            MARKUP,
            Keys.TAB,
            Keys.ARROW_UP,
            Keys.ENTER)
        .perform();
  }

  private void expect(String selector, String... texts) {
    Io.await(selector).untilAsserted(() -> assertThat(texts(selector)).containsExactly(texts));
  }

  @SuppressWarnings("unchecked")
  private List<String> texts(String selector) {
    return (List<String>)
        browser.executeScript(
            "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)",
            selector);
  }

  private void photograph(Chromium chromium, String name, int width, String scheme) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", true));
    chromium.photograph(name, scheme);
  }
}
