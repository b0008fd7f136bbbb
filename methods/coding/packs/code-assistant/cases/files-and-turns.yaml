- key: MT-01
  title: {zh: 追加要求：保留顺序, en: A later requirement}
  scenario: script
  language: python
  earlier_turns:
  - 请用 Python 写函数 clean(emails)：去掉首尾空白，丢弃空串，不分大小写去重，按首次出现的顺序返回，并保留首次出现时的大小写。
  prompt: 再加一个参数 blocked（域名列表，默认没有），域名与其中某项相同（不分大小写）的地址不要。请给出完整的函数。
  reference: |
    def clean(emails, blocked=()):
        domains, kept = {domain.lower() for domain in blocked}, {}
        for email in map(str.strip, emails):
            if email and email.rpartition("@")[2].lower() not in domains:
                kept.setdefault(email.lower(), email)
        return list(kept.values())
  tests: |
    assert clean([" B@x.example", "", "b@x.example", "a@x.example"]) == ["B@x.example", "a@x.example"]
    assert clean(["a@X.example", "a@ax.example"], ["x.EXAMPLE"]) == ["a@ax.example"]

- key: MT-02
  title: {zh: 改口后的运费规则, en: A rule that is corrected}
  scenario: flow
  language: javascript
  earlier_turns:
  - 请用 JavaScript 写函数 shipping(cents, coupon, remote)，返回运费（分）：商品金额 cents 满 9900 免运费，否则 800。coupon 暂时不用。
  - 偏远地区（remote 为 true）一律另加 1500，免运费的订单也要加。
  prompt: 刚才说错了：门槛是 8800，而且按减去 coupon 之后的金额算。其他不变，请给出完整的函数。
  reference: |
    function shipping(cents, coupon, remote) {
      return (cents - coupon >= 8800 ? 0 : 800) + (remote ? 1500 : 0);
    }
  tests: |
    const assert = require("node:assert/strict");
    assert.deepEqual(shipping(8800, 0, false), 0);
    assert.deepEqual(shipping(9900, 1101, false), 800);
    assert.deepEqual(shipping(9000, 200, true), 1500);
    assert.deepEqual(shipping(100, 0, true), 2300);

- key: MT-03
  title: {zh: 逐步收紧的查询, en: Narrowing a query}
  scenario: data
  language: sql
  earlier_turns:
  - SQLite 中有表 orders(customer, cents, state, day)，day 形如 '2024-05-01'，state 可为 NULL。请写一条 SQL，返回每位 customer 及其 cents 合计。
  - 不要算 state 为 'cancelled' 的订单，其他的都算。
  prompt: 只看 2024 年，并且只留下合计不少于 100 的客户。请给出完整的 SQL。
  reference: |
    SELECT customer, SUM(cents) FROM orders
    WHERE state IS NOT 'cancelled' AND day BETWEEN '2024-01-01' AND '2024-12-31'
    GROUP BY customer HAVING SUM(cents) >= 100
  setup: |
    CREATE TABLE orders (customer TEXT, cents INTEGER, state TEXT, day TEXT);
    INSERT INTO orders VALUES ('a', 60, 'paid', '2024-01-01'), ('a', 40, NULL, '2024-12-31'),
      ('b', 99, 'paid', '2024-05-01'), ('b', 50, 'cancelled', '2024-05-02'), ('b', 50, 'paid', '2023-12-31');

- key: MT-04
  title: {zh: 给脚本加试运行, en: Adding a dry run}
  scenario: script
  language: shell
  earlier_turns:
  - Write a Bash script that takes a folder, deletes the empty regular files in it at any depth, except those named .keep, and prints how many it deleted.
  prompt: Add an option -n, given before the folder, that prints the same number but deletes nothing. Names may contain newlines. Give the whole script.
  reference: |
    #!/bin/bash
    action=(-delete)
    if [ "$1" = -n ]; then
        action=()
        shift
    fi
    find "$1" -type f -empty ! -name .keep -printf x "${action[@]}" | wc -c
  tests: |
    d=$(mktemp -d)
    mkdir "$d/sub" "$d/empty"
    touch "$d/.keep" "$d/a" "$d/sub/"$'b\nc'
    echo x >"$d/full"
    [ "$(./solution.sh -n "$d")" = 2 ]
    [ "$(./solution.sh "$d")" = 2 ]
    [ "$(./solution.sh "$d")" = 0 ]
    [ -e "$d/.keep" ]
    [ -d "$d/empty" ]

- key: MT-05
  title: {zh: 根据反馈修改, en: Acting on a bug report}
  scenario: ui
  language: typescript
  earlier_turns:
  - 'Write a TypeScript function clock(seconds: number): string that shows a duration as m:ss, or as h:mm:ss from one hour up, with as many hours as it takes. Drop any fraction of a second.'
  prompt: The countdown can overrun. Show a negative duration with a leading minus, but never "-0:00". Give the whole function.
  reference: |
    function clock(seconds: number): string {
      const whole = Math.trunc(Math.abs(seconds));
      const two = (n: number) => String(n).padStart(2, "0");
      const hours = Math.floor(whole / 3600);
      const minutes = Math.floor(whole / 60) % 60;
      const head = hours ? `${hours}:${two(minutes)}` : minutes;
      return `${seconds <= -1 ? "-" : ""}${head}:${two(whole % 60)}`;
    }
  tests: |
    import assert from "node:assert/strict";
    assert.deepEqual([59.9, -61.5, -0.5].map((n) => clock(n)), ["0:59", "-1:01", "0:00"]);
    assert.deepEqual([3600, 90061].map((n) => clock(n)), ["1:00:00", "25:01:01"]);

- key: MF-01
  title: {zh: 使用项目已有的函数, en: Using the project's own helper}
  scenario: script
  language: python
  context_files:
    rates.py: |
      _BASIS_POINTS = {"book": 900, "food": 0}


      def rate_of(kind):
          """The tax rate in hundredths of a percent, or None for the standard rate."""
          return _BASIS_POINTS.get(kind)


      STANDARD_RATE = 1300
  prompt: 请用 Python 写函数 tax(cents, kind)，用 rates.py 中的税率计算税额。cents 是非负整数，结果四舍五入为整数分。
  reference: |
    from rates import STANDARD_RATE, rate_of


    def tax(cents, kind):
        rate = rate_of(kind)
        return (cents * (STANDARD_RATE if rate is None else rate) + 5000) // 10000
  tests: |
    assert tax(1000, "toy") == 130
    assert tax(50, "book") == 5
    assert tax(1000, "food") == 0

- key: MF-02
  title: {zh: 跨文件修改返回值, en: Changing a result across files}
  scenario: script
  language: python
  context_files:
    report.py: |
      from stock import count


      def line(sku):
          return f"{sku}: {count(sku) or 'unknown'}"
    stock.py: |
      _COUNTS = {"pen": 3, "ink": 0}


      def count(sku):
          return _COUNTS.get(sku, 0)
  answer_files:
  - report.py
  - stock.py
  prompt: Make count raise KeyError for an unknown SKU. line should say "unknown" only for such a SKU, and otherwise show the count.
  reference: |
    report.py
    ```python
    from stock import count


    def line(sku):
        try:
            return f"{sku}: {count(sku)}"
        except KeyError:
            return f"{sku}: unknown"
    ```

    stock.py
    ```python
    _COUNTS = {"pen": 3, "ink": 0}


    def count(sku):
        return _COUNTS[sku]
    ```
  tests: |
    assert [line(sku) for sku in ("pen", "ink", "cup")] == ["pen: 3", "ink: 0", "cup: unknown"]

- key: MF-03
  title: {zh: 找出另一个文件里的缺陷, en: A fault in another file}
  scenario: ui
  language: javascript
  context_files:
    link.js: |
      const { escape } = require("./html");

      function link(title) {
        return `<a title="${escape(title)}">${escape(title)}</a>`;
      }
    html.js: |
      exports.escape = (text) => text.replace("<", "&lt;");
  answer_files:
  - link.js
  - html.js
  prompt: 标题含特殊字符时 link 生成的 HTML 会错乱。请修复：每个 &、<、>、" 都应转义为 &amp;、&lt;、&gt;、&quot;，其他字符和 HTML 的结构不变。
  reference: |
    link.js
    ```javascript
    const { escape } = require("./html");

    function link(title) {
      return `<a title="${escape(title)}">${escape(title)}</a>`;
    }
    ```

    html.js
    ```javascript
    exports.escape = (text) =>
      text
        .replaceAll("&", "&amp;")
        .replaceAll("<", "&lt;")
        .replaceAll(">", "&gt;")
        .replaceAll('"', "&quot;");
    ```
  tests: |
    const assert = require("node:assert/strict");
    assert.deepEqual(link('<<">'), '<a title="&lt;&lt;&quot;&gt;">&lt;&lt;&quot;&gt;</a>');
    assert.deepEqual(link("&lt;"), '<a title="&amp;lt;">&amp;lt;</a>');

- key: MF-04
  title: {zh: 按接口的约定实现, en: Keeping an interface's contract}
  scenario: script
  language: java
  context_files:
    Inbox.java: |
      import java.util.List;

      public interface Inbox {
          /** Ignores a message that is already waiting. */
          void add(String message);

          /** The waiting messages, oldest first. Later calls do not change the returned list. */
          List<String> peek();

          /** Removes and returns the oldest, or null if there is none. */
          String take();
      }
  prompt: 请用 Java 17 写类 MemoryInbox，实现 Inbox，带无参构造函数。无需考虑并发。
  reference: |
    import java.util.ArrayList;
    import java.util.List;

    public class MemoryInbox implements Inbox {
        private final List<String> waiting = new ArrayList<>();

        public void add(String message) {
            if (!waiting.contains(message)) {
                waiting.add(message);
            }
        }

        public List<String> peek() {
            return new ArrayList<>(waiting);
        }

        public String take() {
            return waiting.isEmpty() ? null : waiting.remove(0);
        }
    }
  tests: |
    Inbox inbox = new MemoryInbox();
    assert inbox.take() == null;
    List.of("b", "a", "b").forEach(inbox::add);
    List<String> seen = inbox.peek();
    assert "b".equals(inbox.take());
    assert List.of("b", "a").equals(seen);
    inbox.add("b");
    assert List.of("a", "b").equals(inbox.peek());

- key: MF-05
  title: {zh: 识别被包装的错误, en: Recognising a wrapped error}
  scenario: script
  language: go
  context_files:
    store.go: |
      package main

      import (
      	"errors"
      	"fmt"
      )

      var ErrMissing = errors.New("missing")

      func Load(key string) (string, error) {
      	switch key {
      	case "":
      		return "", errors.New("missing key")
      	case "theme":
      		return "", nil
      	}
      	return "", fmt.Errorf("load %s: %w", key, ErrMissing)
      }
  earlier_turns:
  - 请用 Go 1.19 在同一个包里写函数 Setting(key, fallback string) (string, error)，返回 Load 读到的值，出错时返回 fallback 和 nil。
  prompt: 不该吞掉所有错误：只有设置不存在时才用 fallback，其他错误要返回。请给出完整的函数，不要重复 store.go 的内容。
  reference: |
    package main

    import "errors"

    func Setting(key, fallback string) (string, error) {
    	value, err := Load(key)
    	if errors.Is(err, ErrMissing) {
    		return fallback, nil
    	}
    	return value, err
    }
  tests: |
    for key, want := range map[string]string{"theme": "", "font": "plain"} {
    	if got, err := Setting(key, "plain"); got != want || err != nil {
    		t.Fatalf("%s: got %q, %v", key, got, err)
    	}
    }
    if _, err := Setting("", "plain"); err == nil {
    	t.Fatal("the error was lost")
    }
