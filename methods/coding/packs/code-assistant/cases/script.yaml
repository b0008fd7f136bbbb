- key: PY-01
  title: {zh: 告警去重, en: Dropping repeated alarms}
  scenario: script
  language: python
  prompt: 请用 Python 写一个函数 dedupe(alarms, window)。alarms 是按时间升序的 (秒, 设备) 列表。如果同一设备距其上一条被保留的告警不足 window 秒，就删除这条告警。返回保留的告警列表。
  reference: |
    def dedupe(alarms, window):
        last, kept = {}, []
        for second, device in alarms:
            if device not in last or second - last[device] >= window:
                last[device] = second
                kept.append((second, device))
        return kept
  tests: |
    assert dedupe([], 10) == []
    assert dedupe([(0, "a"), (6, "a"), (10, "a"), (11, "b")], 10) == [(0, "a"), (10, "a"), (11, "b")]
    assert dedupe([(0, "a"), (0, "b"), (9, "b")], 10) == [(0, "a"), (0, "b")]

- key: PY-02
  title: {zh: 合并时间窗口, en: Merging time windows}
  scenario: script
  language: python
  prompt: 请用 Python 写一个函数 merge(windows)，把重叠或首尾相接的 (开始, 结束) 维护窗口合并，返回按开始时间排序的元组列表。输入可能是乱序的。
  reference: |
    def merge(windows):
        merged = []
        for start, end in sorted(windows):
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return merged
  tests: |
    assert merge([]) == []
    assert merge([(5, 7), (1, 3), (3, 4)]) == [(1, 4), (5, 7)]
    assert merge([(1, 10), (2, 3)]) == [(1, 10)]

- key: PY-03
  title: {zh: 计算工作日, en: Counting working days}
  scenario: script
  language: python
  prompt: 请用 Python 写一个函数 workdays(start, end, holidays)，计算两个 datetime.date 之间（含首尾）的工作日天数。周六、周日和集合 holidays 中的日期不算；如果 end 早于 start，返回 0。
  reference: |
    from datetime import timedelta


    def workdays(start, end, holidays):
        days = (start + timedelta(n) for n in range((end - start).days + 1))
        return sum(day.weekday() < 5 and day not in holidays for day in days)
  tests: |
    from datetime import date
    assert workdays(date(2024, 4, 29), date(2024, 5, 6), {date(2024, 5, 1), date(2024, 5, 4)}) == 5
    assert workdays(date(2024, 5, 6), date(2024, 5, 6), set()) == 1
    assert workdays(date(2024, 5, 7), date(2024, 5, 6), set()) == 0

- key: PY-04
  title: {zh: 费用分摊, en: Splitting a cost}
  scenario: script
  language: python
  prompt: 请用 Python 写一个函数 split_cost(cents, people)，把整数金额尽量平均地分给 people 个人，返回列表；除不尽的部分从第一个人起每人多分 1。如果 people 小于 1，抛出 ValueError。
  reference: |
    def split_cost(cents, people):
        if people < 1:
            raise ValueError("people must be at least 1")
        share, rest = divmod(cents, people)
        return [share + (index < rest) for index in range(people)]
  tests: |
    assert split_cost(100, 3) == [34, 33, 33]
    assert split_cost(2, 4) == [1, 1, 0, 0]
    try:
        split_cost(5, 0)
    except ValueError:
        pass
    else:
        raise AssertionError("no ValueError")

- key: PY-05
  title: {zh: 比较版本号, en: Comparing versions}
  scenario: script
  language: python
  prompt: Write a Python function compare_versions(a, b) for dotted numeric versions. Return -1, 0 or 1. Missing parts count as zero, so 1.2 equals 1.2.0.
  reference: |
    from itertools import zip_longest


    def compare_versions(a, b):
        for left, right in zip_longest(a.split("."), b.split("."), fillvalue="0"):
            if int(left) != int(right):
                return 1 if int(left) > int(right) else -1
        return 0
  tests: |
    assert compare_versions("1.10", "1.9") == 1
    assert compare_versions("1.2", "1.2.0") == 0
    assert compare_versions("1.2", "1.2.1") == -1

- key: PY-06
  title: {zh: 展开嵌套配置, en: Flattening settings}
  scenario: script
  language: python
  prompt: 请用 Python 写一个函数 flatten(settings)，把嵌套字典转换成一层字典，各层的键用点号连接。列表保持原样，空字典不产生任何键。
  reference: |
    def flatten(settings):
        flat = {}
        for key, value in settings.items():
            if isinstance(value, dict):
                for inner, leaf in flatten(value).items():
                    flat[f"{key}.{inner}"] = leaf
            else:
                flat[key] = value
        return flat
  tests: |
    assert flatten({"a": {"b": {"c": 1}, "d": [2]}, "e": None}) == {"a.b.c": 1, "a.d": [2], "e": None}
    assert flatten({"a": {}}) == {}

- key: PY-07
  title: {zh: 按依赖排序, en: Ordering by dependency}
  scenario: script
  language: python
  prompt: 请用 Python 写一个函数 start_order(needs)。needs 是字典，键是服务名，值是它依赖的服务列表。返回一个启动顺序，每个服务都排在它的依赖之后，只出现在依赖里的服务也要包含。如果有循环依赖，返回 None。
  reference: |
    from graphlib import CycleError, TopologicalSorter


    def start_order(needs):
        try:
            return list(TopologicalSorter(needs).static_order())
        except CycleError:
            return None
  tests: |
    assert start_order({"web": ["api"], "api": ["db"]}) == ["db", "api", "web"]
    assert start_order({"a": ["b"], "b": ["a"]}) is None
    assert start_order({}) == []

- key: PY-08
  title: {zh: 解析时长, en: Reading a duration}
  scenario: script
  language: python
  prompt: Write a Python function to_seconds(text) that converts a duration such as 1h30m or 45s to seconds. The units h, m and s are each optional but come in that order. Return None for an empty or invalid string.
  reference: |
    import re


    def to_seconds(text):
        match = re.fullmatch(r"(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?", text)
        if not text or not match:
            return None
        hours, minutes, seconds = (int(part or 0) for part in match.groups())
        return hours * 3600 + minutes * 60 + seconds
  tests: |
    assert to_seconds("1h30m") == 5400
    assert to_seconds("2h5s") == 7205
    assert to_seconds("0s") == 0
    assert [to_seconds(text) for text in ("", "5", "3m1h")] == [None] * 3

- key: PY-09
  title: {zh: 判断地址所属网段, en: Finding an address's network}
  scenario: script
  language: python
  prompt: 请用 Python 写一个函数 find_network(address, networks)，在 CIDR 字符串列表中查找包含该 IPv4 地址且前缀最长的网段，返回那个字符串；如果没有，返回 None。
  reference: |
    from ipaddress import ip_address, ip_network


    def find_network(address, networks):
        holding = [net for net in networks if ip_address(address) in ip_network(net)]
        return max(holding, key=lambda net: ip_network(net).prefixlen, default=None)
  tests: |
    nets = ["192.0.2.0/24", "192.0.2.128/25"]
    assert find_network("192.0.2.200", nets) == "192.0.2.128/25"
    assert find_network("192.0.2.1", nets) == "192.0.2.0/24"
    assert find_network("198.51.100.1", nets) is None

- key: PY-10
  title: {zh: 汇总 CSV, en: Summing a CSV}
  scenario: script
  language: python
  prompt: 请用 Python 写一个函数 totals(text)。text 是带表头 dept,amount 的 CSV 文本，部门名可能带引号并含有逗号。返回字典，键是部门，值是金额之和（decimal.Decimal）。
  reference: |
    import csv
    from decimal import Decimal


    def totals(text):
        sums = {}
        for row in csv.DictReader(text.splitlines()):
            sums[row["dept"]] = sums.get(row["dept"], 0) + Decimal(row["amount"])
        return sums
  tests: |
    from decimal import Decimal
    text = 'dept,amount\n"R,D",0.1\nops,5\n"R,D",0.2\n'
    assert totals(text) == {"R,D": Decimal("0.3"), "ops": Decimal(5)}
    assert totals("dept,amount\n") == {}

- key: PY-11
  title: {zh: 最近最少使用缓存, en: A least-recently-used cache}
  scenario: script
  language: python
  prompt: Write a Python class Cache(capacity) with get(key), which returns None for a missing key, and put(key, value). When it is full, remove the entry that was least recently read or written.
  reference: |
    from collections import OrderedDict


    class Cache:
        def __init__(self, capacity):
            self.capacity = capacity
            self.entries = OrderedDict()

        def get(self, key):
            if key in self.entries:
                self.entries.move_to_end(key)
            return self.entries.get(key)

        def put(self, key, value):
            self.entries[key] = value
            self.entries.move_to_end(key)
            if len(self.entries) > self.capacity:
                self.entries.popitem(last=False)
  tests: |
    cache = Cache(2)
    cache.put("a", 1)
    cache.put("b", 2)
    assert cache.get("a") == 1
    cache.put("c", 3)
    assert cache.get("b") is None
    cache.put("a", 4)
    cache.put("d", 5)
    assert (cache.get("a"), cache.get("c")) == (4, None)

- key: PY-12
  title: {zh: 修复共享默认值, en: Mending a shared default}
  scenario: script
  language: python
  prompt: |
    下面的 Python 函数在多次调用之间会记住以前的标签。请修改这个错误，并且不要改动调用方传入的列表。

    ```python
    def add_tag(tag, tags=[]):
        tags.append(tag)
        return tags
    ```
  reference: |
    def add_tag(tag, tags=None):
        return [*(tags or []), tag]
  tests: |
    assert add_tag("a") == ["a"]
    assert add_tag("b") == ["b"]
    mine = ["x"]
    assert add_tag("y", mine) == ["x", "y"] and mine == ["x"]

- key: JS-01
  title: {zh: 按字段分组, en: Grouping by a field}
  scenario: script
  language: javascript
  prompt: 请用 JavaScript 写一个函数 groupBy(rows, field)，按字段的值把对象数组分组，返回 Map，各组保持原来的顺序。
  reference: |
    function groupBy(rows, field) {
      const groups = new Map();
      for (const row of rows) {
        if (!groups.has(row[field])) groups.set(row[field], []);
        groups.get(row[field]).push(row);
      }
      return groups;
    }
  tests: |
    const assert = require("node:assert/strict");
    const grouped = groupBy([{ s: 1, n: "a" }, { s: "1", n: "b" }, { s: 1, n: "c" }], "s");
    assert.deepEqual(grouped.get(1).map((row) => row.n), ["a", "c"]);
    assert.equal(grouped.size, 2);

- key: JS-02
  title: {zh: 列表转树, en: A tree from a list}
  scenario: script
  language: javascript
  prompt: 请用 JavaScript 写一个函数 toTree(rows)。每行是 {id, parent}，根节点的 parent 为 null，子节点可能排在父节点之前。返回根节点数组，每个节点是 {id, children}。
  reference: |
    function toTree(rows) {
      const nodes = new Map(rows.map((row) => [row.id, { id: row.id, children: [] }]));
      const roots = [];
      for (const row of rows) {
        const siblings = row.parent === null ? roots : nodes.get(row.parent).children;
        siblings.push(nodes.get(row.id));
      }
      return roots;
    }
  tests: |
    const assert = require("node:assert/strict");
    assert.deepEqual(toTree([{ id: 2, parent: 0 }, { id: 0, parent: null }]), [{ id: 0, children: [{ id: 2, children: [] }] }]);
    assert.deepEqual(toTree([]), []);

- key: JS-03
  title: {zh: 金额格式, en: Formatting money}
  scenario: script
  language: javascript
  prompt: 请用 JavaScript 写一个函数 formatCents(cents)，把以分为单位的整数转换成带千位逗号和两位小数的字符串，负数前面加减号。
  reference: |
    function formatCents(cents) {
      const text = (Math.abs(cents) / 100).toFixed(2);
      return (cents < 0 ? "-" : "") + text.replace(/\B(?=(\d{3})+\.)/g, ",");
    }
  tests: |
    const assert = require("node:assert/strict");
    assert.equal(formatCents(123456789), "1,234,567.89");
    assert.equal(formatCents(-5), "-0.05");
    assert.equal(formatCents(99900), "999.00");

- key: JS-04
  title: {zh: 分批, en: Making batches}
  scenario: script
  language: javascript
  prompt: Write a JavaScript function chunk(items, size) that splits an array into arrays of that size; the last may be shorter. Throw a RangeError if size is less than 1.
  reference: |
    function chunk(items, size) {
      if (size < 1) throw new RangeError("size must be at least 1");
      const batches = [];
      for (let start = 0; start < items.length; start += size) {
        batches.push(items.slice(start, start + size));
      }
      return batches;
    }
  tests: |
    const assert = require("node:assert/strict");
    assert.deepEqual(chunk([1, 2, 3, 4, 5], 2), [[1, 2], [3, 4], [5]]);
    assert.deepEqual(chunk([], 3), []);
    assert.throws(() => chunk([1], 0), RangeError);

- key: JS-05
  title: {zh: 拼接查询串, en: Building a query string}
  scenario: script
  language: javascript
  prompt: 请用 JavaScript 写一个函数 toQuery(params)，生成不带问号的查询字符串。键按字母排序，键和值都用 encodeURIComponent 编码，跳过值为 null 或 undefined 的键。
  reference: |
    function toQuery(params) {
      return Object.keys(params)
        .sort()
        .filter((key) => params[key] !== null && params[key] !== undefined)
        .map((key) => encodeURIComponent(key) + "=" + encodeURIComponent(params[key]))
        .join("&");
    }
  tests: |
    const assert = require("node:assert/strict");
    assert.equal(toQuery({ q: "a&b c", page: 0, gone: null }), "page=0&q=a%26b%20c");
    assert.equal(toQuery({}), "");

- key: JS-06
  title: {zh: 找出改动的字段, en: Finding changed fields}
  scenario: script
  language: javascript
  prompt: 请用 JavaScript 写一个函数 changedFields(before, after)，比较两个只有一层的对象，返回新增、删除或修改过的键，按字母排序。NaN 与 NaN 视为相同。
  reference: |
    function changedFields(before, after) {
      const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
      return [...keys].filter((key) => !Object.is(before[key], after[key])).sort();
    }
  tests: |
    const assert = require("node:assert/strict");
    assert.deepEqual(changedFields({ c: 1, b: 2, n: NaN }, { b: "2", a: 0, n: NaN }), ["a", "b", "c"]);
    assert.deepEqual(changedFields({ a: 1 }, { a: 1 }), []);

- key: JS-07
  title: {zh: 只执行一次, en: Running once}
  scenario: script
  language: javascript
  prompt: Write a JavaScript function once(action) that returns a function. Its first call runs action with the same arguments, and every later call returns that first result without running it again.
  reference: |
    function once(action) {
      let done = false;
      let result;
      return (...args) => {
        if (!done) {
          done = true;
          result = action(...args);
        }
        return result;
      };
    }
  tests: |
    const assert = require("node:assert/strict");
    let calls = 0;
    const first = once((a, b) => { calls += 1; return a - b; });
    assert.equal(first(2, 2), 0);
    assert.equal(first(5, 1), 0);
    assert.equal(calls, 1);
    const silent = once(() => { calls += 1; });
    silent();
    silent();
    assert.equal(calls, 2);

- key: JS-08
  title: {zh: 选择审批人, en: Choosing approvers}
  scenario: script
  language: javascript
  prompt: 请用 JavaScript 写一个函数 approvers(days, kind)，返回请假的审批人数组：总是有 'lead'；超过 3 天再加 'head'；超过 10 天或 kind 为 'unpaid' 时最后再加 'hr'。
  reference: |
    function approvers(days, kind) {
      const chain = ["lead"];
      if (days > 3) chain.push("head");
      if (days > 10 || kind === "unpaid") chain.push("hr");
      return chain;
    }
  tests: |
    const assert = require("node:assert/strict");
    assert.deepEqual(approvers(3, "annual"), ["lead"]);
    assert.deepEqual(approvers(10, "annual"), ["lead", "head"]);
    assert.deepEqual(approvers(1, "unpaid"), ["lead", "hr"]);
    assert.deepEqual(approvers(11, "annual"), ["lead", "head", "hr"]);
