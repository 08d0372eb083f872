package io.outboxee.it.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.outboxee.it.harness.Chromium;
import io.outboxee.it.harness.Io;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** The console in Chromium, worked by keyboard wherever the mouse is not what is tested. */
final class Console implements AutoCloseable {

  private static final int MOST_TABS = 300;

  private final Chromium chromium = Chromium.start();
  private final ChromeDriver browser = chromium.driver();
  private final Site site;

  Console(Site site) {
    this.site = site;
    browser.executeCdpCommand("Network.enable", Map.of());
    resize(1280);
  }

  void open(String user, String page) {
    browser.get("about:blank");
    browser.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    browser.executeCdpCommand(
        "Network.setExtraHTTPHeaders",
        Map.of("headers", Map.of("Authorization", Client.authorization(user))));
    browser.get(site.server().uri(Site.CONSOLE) + "#/" + page);
  }

  void press(String selector, String text) {
    tabTo(selector, text);
    type(Keys.ENTER);
  }

  /** Tabs to what a selector finds with this text in it. */
  void tabTo(String selector, String text) {
    expect(selector, text);
    for (int tabs = 0; !hasFocus(selector, text); tabs++) {
      assertThat(tabs).as("tabs to reach " + text).isLessThan(MOST_TABS);
      type(Keys.TAB);
    }
  }

  private boolean hasFocus(String selector, String text) {
    return (Boolean)
        script(
            "const at = document.activeElement;"
                + " return at.matches(arguments[0]) && at.textContent.includes(arguments[1])",
            selector,
            text);
  }

  void type(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  void click(String selector) {
    chromium.click(selector, 1);
  }

  /** The second half of a double click, and then Enter as a held key. */
  void pressAgainByAccident(String selector) {
    chromium.click(selector, 2);
    chromium.repeatEnter();
  }

  /** Plays a proxy: a JavaScript expression answers each request whose address has this part. */
  void intercept(String part, String answer) {
    script(
        """
        window.direct ??= fetch;
        fetch = async (url, options) => url.href.includes(arguments[0]) ? %s : direct(url, options);
        """
            .formatted(answer),
        part);
  }

  void expect(String selector, String text) {
    Io.await(selector)
        .until(() -> script("return document.querySelector(arguments[0])", selector) != null);
    Io.await(selector).untilAsserted(() -> assertThat(text(selector)).contains(text));
  }

  String text(String selector) {
    return (String)
        script(
            "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent).join('|')",
            selector);
  }

  Object script(String script, Object... arguments) {
    return browser.executeScript(script, arguments);
  }

  /** What the browser has complained of: errors of scripts, and breaches of the security policy. */
  List<String> complaints() {
    return browser.manage().logs().get("browser").getAll().stream().map(Object::toString).toList();
  }

  void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 860, "deviceScaleFactor", 1, "mobile", false));
  }

  void photograph(String name, String scheme) {
    chromium.photograph(name, scheme);
  }

  @Override
  public void close() {
    chromium.close();
  }
}
