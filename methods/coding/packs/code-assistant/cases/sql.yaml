- key: SQL-10
  title: {zh: 排除某个值, en: Excluding one value}
  scenario: data
  language: sql
  prompt: SQLite 中有表 tickets(id, owner)，未分配时 owner 为 NULL。请写一条 SQL，查询所有不归 'li' 负责的工单 id。
  reference: |
    SELECT id FROM tickets WHERE owner IS NOT 'li'
  setup: |
    CREATE TABLE tickets (id INTEGER, owner TEXT);
    INSERT INTO tickets VALUES (1, 'li'), (2, 'wang'), (3, NULL), (4, '');

- key: SQL-11
  title: {zh: 两张明细表的合计, en: Totals from two detail tables}
  scenario: data
  language: sql
  prompt: SQLite 中有表 orders(id)、payments(order_id, cents) 和 refunds(order_id, cents)，一个订单可有多笔付款和退款。请写一条 SQL，返回每个订单的 id、付款合计、退款合计，没有则为 0。
  reference: |
    SELECT o.id,
      (SELECT COALESCE(SUM(cents), 0) FROM payments WHERE order_id = o.id),
      (SELECT COALESCE(SUM(cents), 0) FROM refunds WHERE order_id = o.id)
    FROM orders o
  setup: |
    CREATE TABLE orders (id INTEGER);
    CREATE TABLE payments (order_id INTEGER, cents INTEGER);
    CREATE TABLE refunds (order_id INTEGER, cents INTEGER);
    INSERT INTO orders VALUES (1), (2), (3);
    INSERT INTO payments VALUES (1, 50), (1, 50), (2, 70);
    INSERT INTO refunds VALUES (1, 10), (1, 20);

- key: SQL-12
  title: {zh: 各部门前两档薪资, en: 'The top two salaries, with ties'}
  scenario: data
  language: sql
  prompt: SQLite 中有表 staff(name, dept, salary)。请写一条 SQL，返回薪资属于本部门最高的两个不同数额的员工的 dept 和 name。salary 为 NULL 的不参与。
  reference: |
    SELECT dept, name FROM (
      SELECT dept, name, DENSE_RANK() OVER (PARTITION BY dept ORDER BY salary DESC) AS place
      FROM staff WHERE salary IS NOT NULL
    ) WHERE place <= 2
  setup: |
    CREATE TABLE staff (name TEXT, dept TEXT, salary INTEGER);
    INSERT INTO staff VALUES ('a', 'x', 9), ('b', 'x', 9), ('c', 'x', 8), ('d', 'x', 7), ('e', 'y', 5), ('f', 'y', NULL);

- key: SQL-13
  title: {zh: 最长连续登录天数, en: The longest login streak}
  scenario: data
  language: sql
  prompt: SQLite 中有表 logins(user_id, at)，at 形如 '2024-05-01 08:00:00'，一天可登录多次。请写一条 SQL，返回每个用户的 user_id 及其最长的连续登录天数。
  reference: |
    WITH days AS (SELECT DISTINCT user_id, date(at) AS day FROM logins),
    runs AS (
      SELECT user_id,
        julianday(day) - ROW_NUMBER() OVER (PARTITION BY user_id ORDER BY day) AS run
      FROM days
    )
    SELECT user_id, MAX(length)
    FROM (SELECT user_id, COUNT(*) AS length FROM runs GROUP BY user_id, run)
    GROUP BY user_id
  setup: |
    CREATE TABLE logins (user_id INTEGER, at TEXT);
    INSERT INTO logins VALUES (1, '2024-02-28 08:00:00'), (1, '2024-02-29 08:00:00'), (1, '2024-02-29 20:00:00'),
      (1, '2024-03-01 07:00:00'), (1, '2024-03-05 08:00:00'), (2, '2024-03-02 08:00:00'), (2, '2024-03-04 08:00:00');

- key: SQL-14
  title: {zh: 按北京时间汇总, en: Daily totals in Beijing time}
  scenario: data
  language: sql
  prompt: SQLite 中有表 sales(at, cents)，at 是 UTC 时间，形如 '2024-05-01 08:00:00'。请写一条 SQL，返回北京时间（UTC+8）2024 年 5 月中每个有销售的日期（YYYY-MM-DD）及当天的 cents 合计。
  reference: |
    SELECT date(at, '+8 hours') AS day, SUM(cents) FROM sales
    WHERE date(at, '+8 hours') BETWEEN '2024-05-01' AND '2024-05-31'
    GROUP BY day
  setup: |
    CREATE TABLE sales (at TEXT, cents INTEGER);
    INSERT INTO sales VALUES ('2024-04-30 15:59:59', 1), ('2024-04-30 16:00:00', 2), ('2024-05-01 03:00:00', 4),
      ('2024-05-31 15:59:59', 8), ('2024-05-31 16:00:00', 16);

- key: SQL-15
  title: {zh: 近三天的合计, en: A three-day moving total}
  scenario: data
  language: sql
  prompt: SQLite has a table daily(day, amount), with at most one row for each day (YYYY-MM-DD) and some days missing. Write one query that returns each row's day and the total amount of that day and the two calendar days before it.
  reference: |
    SELECT day, SUM(amount) OVER (ORDER BY julianday(day) RANGE 2 PRECEDING) FROM daily
  setup: |
    CREATE TABLE daily (day TEXT, amount INTEGER);
    INSERT INTO daily VALUES ('2024-04-29', 1), ('2024-04-30', 2), ('2024-05-01', 4), ('2024-05-03', 8), ('2024-05-09', 16);

- key: SQL-16
  title: {zh: 中位数, en: A median for each group}
  scenario: data
  language: sql
  prompt: SQLite 中有表 calls(api, ms)，ms 为整数或 NULL。请写一条 SQL，返回每个 api 及其非空 ms 的中位数（偶数个时取中间两个的平均值）。没有非空值的 api 不返回。没有 median 函数可用。
  reference: |
    SELECT api, AVG(ms) FROM (
      SELECT api, ms, ROW_NUMBER() OVER (PARTITION BY api ORDER BY ms) AS place,
        COUNT(*) OVER (PARTITION BY api) AS n
      FROM calls WHERE ms IS NOT NULL
    ) WHERE place IN ((n + 1) / 2, (n + 2) / 2)
    GROUP BY api
  setup: |
    CREATE TABLE calls (api TEXT, ms INTEGER);
    INSERT INTO calls VALUES ('a', 90), ('a', 1), ('a', 2), ('a', 5), ('a', NULL), ('b', 3), ('b', 3), ('b', 10), ('c', NULL);

- key: SQL-17
  title: {zh: 左连接的条件, en: A condition on a left join}
  scenario: data
  language: sql
  prompt: SQLite 中有表 customers(id, name) 和 orders(id, customer_id, state)。客户可能重名。请写一条 SQL，为每位客户返回一行：name 和 state 为 'paid' 的订单数，没有则为 0。
  reference: |
    SELECT c.name, COUNT(o.id)
    FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.state = 'paid'
    GROUP BY c.id
  setup: |
    CREATE TABLE customers (id INTEGER, name TEXT);
    CREATE TABLE orders (id INTEGER, customer_id INTEGER, state TEXT);
    INSERT INTO customers VALUES (1, '张伟'), (2, '张伟'), (3, '李娜'), (4, '王芳');
    INSERT INTO orders VALUES (1, 1, 'paid'), (2, 1, 'paid'), (3, 2, 'paid'), (4, 3, 'open');

- key: SQL-18
  title: {zh: 会议室冲突, en: Clashing bookings}
  scenario: data
  language: sql
  prompt: SQLite has a table bookings(id, room, starts, ends), with integer times. A booking includes its start but not its end, and a NULL end means that it never ends. Write one query that returns each pair of overlapping bookings of one room once, as the smaller id and the larger id.
  reference: |
    SELECT a.id, b.id FROM bookings a JOIN bookings b ON a.room = b.room AND a.id < b.id
    WHERE (b.ends IS NULL OR a.starts < b.ends) AND (a.ends IS NULL OR b.starts < a.ends)
  setup: |
    CREATE TABLE bookings (id INTEGER, room TEXT, starts INTEGER, ends INTEGER);
    INSERT INTO bookings VALUES (1, 'a', 10, 20), (2, 'a', 20, 30), (3, 'a', 5, 25), (4, 'b', 10, NULL), (5, 'b', 50, 60), (6, 'b', 0, 10);

- key: SQL-19
  title: {zh: 下单时的价格, en: The price when ordered}
  scenario: data
  language: sql
  prompt: SQLite 中有表 prices(sku, since, cents) 和 orders(id, sku, day)。价格自 since 当天起生效，直到下一次调价。请写一条 SQL，返回每个订单的 id 和下单当天的价格；当时还没有价格则为 NULL。
  reference: |
    SELECT o.id, (
      SELECT p.cents FROM prices p WHERE p.sku = o.sku AND p.since <= o.day
      ORDER BY p.since DESC LIMIT 1
    ) FROM orders o
  setup: |
    CREATE TABLE prices (sku TEXT, since TEXT, cents INTEGER);
    CREATE TABLE orders (id INTEGER, sku TEXT, day TEXT);
    INSERT INTO prices VALUES ('a', '2024-03-01', 80), ('a', '2024-01-01', 100), ('b', '2024-02-01', 5);
    INSERT INTO orders VALUES (1, 'a', '2024-02-29'), (2, 'a', '2024-03-01'), (3, 'b', '2024-01-31');

- key: SQL-20
  title: {zh: 删除重复的联系人, en: Deleting duplicate contacts}
  scenario: data
  language: sql
  prompt: SQLite 中有表 contacts(id, email)。请写一条 DELETE：email 去掉首尾空格、不分大小写后相同的记录只保留 id 最小的一条。email 为 NULL 的记录全部保留。
  reference: |
    DELETE FROM contacts
    WHERE email IS NOT NULL AND id NOT IN (SELECT MIN(id) FROM contacts GROUP BY lower(trim(email)))
  setup: |
    CREATE TABLE contacts (id INTEGER PRIMARY KEY, email TEXT);
    INSERT INTO contacts VALUES (1, 'A@x.example'), (2, ' a@x.example'), (3, NULL), (4, NULL), (5, 'b@x.example');

- key: SQL-21
  title: {zh: 用另一张表更新, en: Updating from another table}
  scenario: data
  language: sql
  prompt: SQLite has tables goods(sku, cents) and changes(sku, cents), each with unique skus. Write one UPDATE that gives goods their price from changes. Goods without a change, or whose change has NULL cents, keep their price.
  reference: |
    UPDATE goods
    SET cents = COALESCE((SELECT c.cents FROM changes c WHERE c.sku = goods.sku), cents)
  setup: |
    CREATE TABLE goods (sku TEXT PRIMARY KEY, cents INTEGER);
    CREATE TABLE changes (sku TEXT PRIMARY KEY, cents INTEGER);
    INSERT INTO goods VALUES ('a', 1), ('b', 2), ('c', 3);
    INSERT INTO changes VALUES ('a', 0), ('b', NULL), ('z', 9);

- key: SQL-22
  title: {zh: 只接受更新的版本, en: An upsert that keeps newer rows}
  scenario: data
  language: sql
  prompt: SQLite 中有表 devices(id 主键, state, version, note) 和 incoming(id 主键, state, version)。请写 SQL 把 incoming 并入 devices：新 id 插入，note 为 NULL；已有的 id 仅当传入的 version 更大时才更新 state 和 version，note 不变。不要改动 incoming。
  reference: |
    INSERT INTO devices (id, state, version)
    SELECT id, state, version FROM incoming WHERE true
    ON CONFLICT (id) DO UPDATE SET state = excluded.state, version = excluded.version
    WHERE excluded.version > devices.version
  setup: |
    CREATE TABLE devices (id INTEGER PRIMARY KEY, state TEXT, version INTEGER, note TEXT);
    CREATE TABLE incoming (id INTEGER PRIMARY KEY, state TEXT, version INTEGER);
    INSERT INTO devices VALUES (1, 'on', 1, 'x'), (2, 'on', 5, 'y'), (3, 'on', 2, NULL);
    INSERT INTO incoming VALUES (1, 'off', 2), (2, 'off', 4), (3, 'off', 2), (4, 'off', 1);

- key: SQL-23
  title: {zh: 修完全部必修课的人, en: Who has passed every course}
  scenario: data
  language: sql
  prompt: SQLite 中有表 required(course)（非空，无重复）和 exams(person, course, score)，同一门课可考多次，也有非必修课。请写一条 SQL，返回每门必修课都至少有一次达到 60 分的 person。
  reference: |
    SELECT person FROM exams
    WHERE score >= 60 AND course IN (SELECT course FROM required)
    GROUP BY person HAVING COUNT(DISTINCT course) = (SELECT COUNT(*) FROM required)
  setup: |
    CREATE TABLE required (course TEXT);
    CREATE TABLE exams (person TEXT, course TEXT, score INTEGER);
    INSERT INTO required VALUES ('x'), ('y');
    INSERT INTO exams VALUES ('a', 'x', 60), ('a', 'y', 10), ('a', 'y', 70), ('b', 'x', 80), ('b', 'x', 90), ('c', 'x', 80), ('c', 'z', 80), ('c', 'y', NULL);

- key: SQL-24
  title: {zh: 环比增长, en: Growth on the month before}
  scenario: data
  language: sql
  prompt: SQLite 中有表 revenue(month, cents)，month 形如 '2024-01'，无重复但可能缺月。请写一条 SQL，返回每行的 month 和相对上一个自然月的增长百分比（如 12.5，保留一位小数）。上月缺失或为 0 时为 NULL。
  reference: |
    SELECT r.month, ROUND(100.0 * (r.cents - p.cents) / NULLIF(p.cents, 0), 1)
    FROM revenue r
    LEFT JOIN revenue p ON p.month = strftime('%Y-%m', r.month || '-01', '-1 month')
  setup: |
    CREATE TABLE revenue (month TEXT, cents INTEGER);
    INSERT INTO revenue VALUES ('2023-12', 300), ('2024-01', 400), ('2024-03', 0), ('2024-04', 50);

- key: SQL-25
  title: {zh: 划分会话, en: Counting sessions}
  scenario: data
  language: sql
  prompt: SQLite has a table clicks(user_id, at), with `at` in Unix seconds. A user's session ends when more than 1800 seconds pass before their next click. Write one query that returns each user_id and their number of sessions.
  reference: |
    SELECT user_id, SUM(gap IS NULL OR gap > 1800) FROM (
      SELECT user_id, at - LAG(at) OVER (PARTITION BY user_id ORDER BY at) AS gap FROM clicks
    ) GROUP BY user_id
  setup: |
    CREATE TABLE clicks (user_id INTEGER, at INTEGER);
    INSERT INTO clicks VALUES (1, 3600), (1, 0), (1, 1800), (1, 5401), (1, 5401), (2, 4000);

- key: SQL-26
  title: {zh: 键集分页, en: The next page by key}
  scenario: data
  language: sql
  prompt: SQLite 中有表 posts(id, created)，列表按 created 降序、再按 id 降序排列。上一页的最后一行是 created = 100、id = 7（该行可能已被删除）。请写一条不用 OFFSET 的 SQL，按顺序返回下一页的 3 个 id。
  ordered: true
  reference: |
    SELECT id FROM posts WHERE (created, id) < (100, 7)
    ORDER BY created DESC, id DESC LIMIT 3
  setup: |
    CREATE TABLE posts (id INTEGER, created INTEGER);
    INSERT INTO posts VALUES (1, 200), (8, 100), (5, 100), (9, 90), (2, 90), (3, 80);

- key: SQL-27
  title: {zh: 展开物料清单, en: Exploding a bill of materials}
  scenario: data
  language: sql
  prompt: SQLite 中有表 bom(parent, child, qty)，表示一个 parent 需要 qty 个 child，没有环，同一零件可出现在多个组件下。请写一条 SQL，返回生产一个 'bike' 所需的每种最底层零件（自身没有下级）及其总数量。
  reference: |
    WITH RECURSIVE needed(part, qty) AS (
      SELECT child, qty FROM bom WHERE parent = 'bike'
      UNION ALL
      SELECT b.child, n.qty * b.qty FROM needed n JOIN bom b ON b.parent = n.part
    )
    SELECT part, SUM(qty) FROM needed WHERE part NOT IN (SELECT parent FROM bom) GROUP BY part
  setup: |
    CREATE TABLE bom (parent TEXT NOT NULL, child TEXT, qty INTEGER);
    INSERT INTO bom VALUES ('bike', 'wheel', 2), ('bike', 'frame', 1), ('wheel', 'bolt', 2), ('frame', 'bolt', 4), ('wheel', 'spoke', 32), ('car', 'bolt', 99);

- key: SQL-28
  title: {zh: 状态发生变化的记录, en: Where a state changed}
  scenario: flow
  language: sql
  prompt: SQLite has a table readings(id, device, at, state), where `at` is unique for a device and state may be NULL, which is a state like any other. Write one query that returns the id of each device's first reading and of every reading whose state differs from that device's previous one.
  reference: |
    SELECT id FROM (
      SELECT id, state, LAG(state) OVER w AS previous, ROW_NUMBER() OVER w AS place
      FROM readings WINDOW w AS (PARTITION BY device ORDER BY at)
    ) WHERE place = 1 OR state IS NOT previous
  setup: |
    CREATE TABLE readings (id INTEGER, device TEXT, at INTEGER, state TEXT);
    INSERT INTO readings VALUES (1, 'a', 2, 'on'), (2, 'a', 1, 'on'), (3, 'a', 3, NULL), (4, 'a', 4, NULL), (5, 'a', 5, 'off'), (6, 'b', 1, NULL);

- key: SQL-29
  title: {zh: 按顺序完成的漏斗, en: A funnel in order}
  scenario: flow
  language: sql
  prompt: SQLite 中有表 events(user_id, kind, at)。请写一条 SQL，返回先后发生过 'view'、'cart'、'pay'（at 严格递增，中间可夹杂任何事件）的 user_id，每人一行。
  reference: |
    SELECT DISTINCT v.user_id FROM events v
    JOIN events c ON c.user_id = v.user_id AND c.kind = 'cart' AND c.at > v.at
    JOIN events p ON p.user_id = v.user_id AND p.kind = 'pay' AND p.at > c.at
    WHERE v.kind = 'view'
  setup: |
    CREATE TABLE events (user_id INTEGER, kind TEXT, at INTEGER);
    INSERT INTO events VALUES (1, 'view', 1), (1, 'cart', 2), (1, 'pay', 3), (1, 'pay', 4), (2, 'cart', 1), (2, 'view', 2),
      (2, 'cart', 3), (2, 'pay', 4), (3, 'view', 1), (3, 'pay', 2), (3, 'cart', 3), (4, 'view', 1), (4, 'cart', 1), (4, 'pay', 2);

- key: SQL-30
  title: {zh: 先进先出扣减库存, en: 'Taking stock first in, first out'}
  scenario: data
  language: sql
  prompt: SQLite 中有表 batches(id, received, qty)，qty 为正。要出库 100 件，按 received 从早到晚、同日按 id 从小到大扣减。请写一条 SQL，返回被扣减的每个批次的 id 和扣减数量。
  reference: |
    SELECT id, MIN(qty, 100 - earlier) FROM (
      SELECT id, qty, SUM(qty) OVER (ORDER BY received, id) - qty AS earlier FROM batches
    ) WHERE earlier < 100
  setup: |
    CREATE TABLE batches (id INTEGER, received TEXT, qty INTEGER);
    INSERT INTO batches VALUES (4, '2024-01-01', 30), (1, '2024-01-02', 50), (2, '2024-01-02', 40), (3, '2024-01-03', 10);

- key: SQL-31
  title: {zh: 修复查不出结果的查询, en: Mending a query that finds nothing}
  scenario: questions
  language: sql
  prompt: |
    SQLite 中有表 staff(id, manager_id)。下面的查询应返回没有下属的员工 id，却一行也查不出。请给出修复后的 SQL。
    ```sql
    SELECT id FROM staff WHERE id NOT IN (SELECT manager_id FROM staff)
    ```
  reference: |
    SELECT id FROM staff
    WHERE id NOT IN (SELECT manager_id FROM staff WHERE manager_id IS NOT NULL)
  setup: |
    CREATE TABLE staff (id INTEGER, manager_id INTEGER);
    INSERT INTO staff VALUES (1, NULL), (2, 1), (3, 2), (4, NULL);

- key: SQL-32
  title: {zh: 补齐图表的日期, en: A chart's missing days}
  scenario: ui
  language: sql
  prompt: SQLite 中有表 alarms(id, raised)，raised 形如 '2024-02-28 08:00:00'。请写一条 SQL 供折线图使用：按日期升序返回 2024-02-27 至 2024-03-02 的每一天（YYYY-MM-DD）及当天的告警数，没有则为 0。
  ordered: true
  reference: |
    WITH RECURSIVE days(day) AS (
      SELECT '2024-02-27'
      UNION ALL
      SELECT date(day, '+1 day') FROM days WHERE day < '2024-03-02'
    )
    SELECT day, COUNT(a.id) FROM days LEFT JOIN alarms a ON date(a.raised) = day
    GROUP BY day ORDER BY day
  setup: |
    CREATE TABLE alarms (id INTEGER, raised TEXT);
    INSERT INTO alarms VALUES (1, '2024-02-28 08:00:00'), (2, '2024-02-28 09:00:00'), (3, '2024-03-02 23:59:59'), (4, '2024-03-03 00:00:00');
