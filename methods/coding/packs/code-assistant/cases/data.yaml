- key: SQL-01
  title: {zh: 筛选并排序, en: Filtering and sorting}
  scenario: data
  language: sql
  prompt: SQLite 数据库中有表 alarms(id, device_id, severity, raised, cleared)。请写一条 SQL，查询尚未清除（cleared 为空）且 severity 为 critical 的告警 id，按 raised 从早到晚排序。
  reference: SELECT id FROM alarms WHERE cleared IS NULL AND severity = 'critical' ORDER BY raised
  setup: |
    CREATE TABLE alarms (id INTEGER PRIMARY KEY, device_id INTEGER, severity TEXT, raised TEXT, cleared TEXT);
    INSERT INTO alarms VALUES
      (1, 1, 'critical', '2024-03-01', '2024-03-02'), (2, 1, 'minor', '2024-03-05', NULL),
      (3, 3, 'critical', '2024-04-02', NULL), (4, 2, 'critical', '2024-04-01', NULL),
      (5, 1, 'major', '2024-02-20', '2024-02-21'), (6, NULL, 'minor', '2024-04-09', NULL);
  ordered: true

- key: SQL-02
  title: {zh: 含零的计数, en: Counts that include zero}
  scenario: data
  language: sql
  prompt: SQLite 数据库中有表 devices(id, name, site)、alarms(id, device_id, severity, raised, cleared)。请写一条 SQL，查询每台设备的名称和告警数量，没有告警的设备显示 0。
  reference: |
    SELECT d.name, COUNT(a.id)
    FROM devices d LEFT JOIN alarms a ON a.device_id = d.id
    GROUP BY d.id
  setup: |
    CREATE TABLE devices (id INTEGER PRIMARY KEY, name TEXT, site TEXT);
    INSERT INTO devices VALUES (1, 'router-1', 'east'), (2, 'switch-1', 'east'), (3, 'router-2', 'west'), (4, 'ups-1', 'north');
    CREATE TABLE alarms (id INTEGER PRIMARY KEY, device_id INTEGER, severity TEXT, raised TEXT, cleared TEXT);
    INSERT INTO alarms VALUES
      (1, 1, 'critical', '2024-03-01', '2024-03-02'), (2, 1, 'minor', '2024-03-05', NULL),
      (3, 3, 'critical', '2024-04-02', NULL), (4, 2, 'critical', '2024-04-01', NULL),
      (5, 1, 'major', '2024-02-20', '2024-02-21'), (6, NULL, 'minor', '2024-04-09', NULL);

- key: SQL-03
  title: {zh: 没有关联记录的行, en: Rows without a match}
  scenario: data
  language: sql
  prompt: SQLite 数据库中有表 devices(id, name, site)、alarms(id, device_id, severity, raised, cleared)。请写一条 SQL，查询从未产生过告警的设备名称。注意 device_id 可能为空。
  reference: |
    SELECT d.name FROM devices d
    WHERE NOT EXISTS (SELECT 1 FROM alarms a WHERE a.device_id = d.id)
  setup: |
    CREATE TABLE devices (id INTEGER PRIMARY KEY, name TEXT, site TEXT);
    INSERT INTO devices VALUES (1, 'router-1', 'east'), (2, 'switch-1', 'east'), (3, 'router-2', 'west'), (4, 'ups-1', 'north');
    CREATE TABLE alarms (id INTEGER PRIMARY KEY, device_id INTEGER, severity TEXT, raised TEXT, cleared TEXT);
    INSERT INTO alarms VALUES
      (1, 1, 'critical', '2024-03-01', '2024-03-02'), (2, 1, 'minor', '2024-03-05', NULL),
      (3, 3, 'critical', '2024-04-02', NULL), (4, 2, 'critical', '2024-04-01', NULL),
      (5, 1, 'major', '2024-02-20', '2024-02-21'), (6, NULL, 'minor', '2024-04-09', NULL);

- key: SQL-04
  title: {zh: 分组后筛选, en: Filtering groups}
  scenario: data
  language: sql
  prompt: SQLite 数据库中有表 orders(id, customer, amount, state, day)。请写一条 SQL，只统计 state 为 paid 的订单，返回总金额超过 1000 的客户及其总金额。
  reference: |
    SELECT customer, SUM(amount) FROM orders
    WHERE state = 'paid'
    GROUP BY customer HAVING SUM(amount) > 1000
  setup: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, amount INTEGER, state TEXT, day TEXT);
    INSERT INTO orders VALUES
      (1, 'A', 700, 'paid', '2024-01-05'), (2, 'A', 400, 'paid', '2024-02-01'), (3, 'B', 1000, 'paid', '2024-01-20'),
      (4, 'B', 900, 'cancelled', '2024-02-11'), (5, 'C', 1000, 'paid', '2024-03-03'), (6, 'C', 50, 'paid', '2024-03-04');

- key: SQL-05
  title: {zh: 按月汇总, en: Totals by month}
  scenario: data
  language: sql
  prompt: SQLite 数据库中有表 orders(id, customer, amount, state, day)。day 的格式是 YYYY-MM-DD。请写一条 SQL，返回每个月份（YYYY-MM）和该月的订单数量，按月份排序。
  reference: SELECT substr(day, 1, 7) AS month, COUNT(*) FROM orders GROUP BY month ORDER BY month
  setup: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, amount INTEGER, state TEXT, day TEXT);
    INSERT INTO orders VALUES
      (1, 'A', 700, 'paid', '2024-01-05'), (2, 'A', 400, 'paid', '2024-02-01'), (3, 'B', 1000, 'paid', '2024-01-20'),
      (4, 'B', 900, 'cancelled', '2024-02-11'), (5, 'C', 1000, 'paid', '2024-03-03'), (6, 'C', 50, 'paid', '2024-03-03');
  ordered: true

- key: SQL-06
  title: {zh: 每组最新一条, en: The latest of each group}
  scenario: data
  language: sql
  prompt: SQLite 数据库中有表 alarms(id, device_id, severity, raised, cleared)。请写一条 SQL，返回每个 device_id 和它 raised 最晚的那条告警的 severity，忽略 device_id 为空的告警。
  reference: |
    SELECT a.device_id, a.severity FROM alarms a
    WHERE a.raised = (SELECT MAX(b.raised) FROM alarms b WHERE b.device_id = a.device_id)
  setup: |
    CREATE TABLE alarms (id INTEGER PRIMARY KEY, device_id INTEGER, severity TEXT, raised TEXT, cleared TEXT);
    INSERT INTO alarms VALUES
      (1, 1, 'critical', '2024-03-01', '2024-03-02'), (2, 1, 'minor', '2024-03-05', NULL),
      (3, 3, 'critical', '2024-04-02', NULL), (4, 2, 'critical', '2024-04-01', NULL),
      (5, 1, 'major', '2024-02-20', '2024-02-21'), (6, NULL, 'minor', '2024-04-09', NULL);

- key: SQL-07
  title: {zh: 累计求和, en: A running total}
  scenario: data
  language: sql
  prompt: SQLite has the table orders(id, customer, amount, state, day). Write a query that returns each order's id and the running total of amount, in order of day.
  reference: SELECT id, SUM(amount) OVER (ORDER BY day) FROM orders ORDER BY day
  setup: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, amount INTEGER, state TEXT, day TEXT);
    INSERT INTO orders VALUES
      (1, 'A', 700, 'paid', '2024-01-05'), (2, 'A', 400, 'paid', '2024-02-01'), (3, 'B', 1000, 'paid', '2024-01-20'),
      (4, 'B', 900, 'cancelled', '2024-02-11'), (5, 'C', 1000, 'paid', '2024-03-03'), (6, 'C', 50, 'paid', '2024-03-04');
  ordered: true

- key: SQL-08
  title: {zh: 第二大的值, en: The second largest value}
  scenario: data
  language: sql
  prompt: SQLite has the table orders(id, customer, amount, state, day). Write a query that returns the second largest distinct amount.
  reference: SELECT MAX(amount) FROM orders WHERE amount < (SELECT MAX(amount) FROM orders)
  setup: |
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, amount INTEGER, state TEXT, day TEXT);
    INSERT INTO orders VALUES
      (1, 'A', 700, 'paid', '2024-01-05'), (2, 'A', 400, 'paid', '2024-02-01'), (3, 'B', 1000, 'paid', '2024-01-20'),
      (4, 'B', 900, 'cancelled', '2024-02-11'), (5, 'C', 1000, 'paid', '2024-03-03'), (6, 'C', 50, 'paid', '2024-03-04');

- key: SQL-09
  title: {zh: 递归查询, en: A recursive query}
  scenario: data
  language: sql
  prompt: SQLite 数据库中有表 units(id, name, parent_id)。请写一条 SQL，查询 id 为 2 的部门的所有直接和间接下级部门的名称，不包含它自己。
  reference: |
    WITH RECURSIVE below AS (
      SELECT id, name FROM units WHERE parent_id = 2
      UNION ALL
      SELECT u.id, u.name FROM units u JOIN below b ON u.parent_id = b.id
    )
    SELECT name FROM below
  setup: |
    CREATE TABLE units (id INTEGER PRIMARY KEY, name TEXT, parent_id INTEGER);
    INSERT INTO units VALUES (1, 'head office', NULL), (2, 'network', 1), (3, 'sales', 1), (4, 'radio', 2), (5, 'antennas', 4);

- key: DM-01
  title: {zh: 按给定字段建模, en: A model from named fields}
  scenario: data
  language: json
  prompt: '请创建一个设备台账模型：资产编号、名称、购入日期和价格必填，保修截止日期选填。只返回 JSON：{"name": 模型名, "fields": [{"name", "type", "required"}]}，type 取 text、integer、decimal、date、datetime 或 enum，enum 字段另给出 values。'
  reference: |
    {
      "name": "device",
      "fields": [
        {"name": "asset_number", "type": "text", "required": true},
        {"name": "name", "type": "text", "required": true},
        {"name": "bought_on", "type": "date", "required": true},
        {"name": "price", "type": "decimal", "required": true},
        {"name": "warranty_until", "type": "date", "required": false}
      ]
    }
  json_schema: |
    {
      "type": "object",
      "required": ["name", "fields"],
      "properties": {
        "name": {"type": "string"},
        "fields": {
          "type": "array",
          "minItems": 4,
          "allOf": [
            {"contains": {"properties": {"type": {"enum": ["date", "datetime"]}, "required": {"const": false}}}}
          ],
          "items": {
            "type": "object",
            "required": ["name", "type", "required"],
            "properties": {
              "name": {"type": "string"},
              "type": {"enum": ["text", "integer", "decimal", "date", "datetime", "enum"]},
              "required": {"type": "boolean"}
            }
          }
        }
      }
    }

- key: DM-02
  title: {zh: 按业务推断字段, en: A model from its purpose}
  scenario: data
  language: json
  prompt: '请为网上商店创建一个订单模型，字段由你根据业务需要确定。只返回 JSON：{"name": 模型名, "fields": [{"name", "type", "required"}]}，type 取 text、integer、decimal、date、datetime 或 enum，enum 字段另给出 values。'
  reference: |
    {
      "name": "order",
      "fields": [
        {"name": "number", "type": "text", "required": true},
        {"name": "customer_id", "type": "integer", "required": true},
        {"name": "amount", "type": "decimal", "required": true},
        {
          "name": "state",
          "type": "enum",
          "required": true,
          "values": ["unpaid", "paid", "shipped", "done", "cancelled"]
        },
        {"name": "created_at", "type": "datetime", "required": true},
        {"name": "paid_at", "type": "datetime", "required": false}
      ]
    }
  json_schema: |
    {
      "type": "object",
      "required": ["name", "fields"],
      "properties": {
        "name": {"type": "string"},
        "fields": {
          "type": "array",
          "minItems": 4,
          "allOf": [
            {"items": {"if": {"properties": {"type": {"const": "enum"}}}, "then": {"required": ["values"]}}}
          ],
          "items": {
            "type": "object",
            "required": ["name", "type", "required"],
            "properties": {
              "name": {"type": "string"},
              "type": {"enum": ["text", "integer", "decimal", "date", "datetime", "enum"]},
              "required": {"type": "boolean"}
            }
          }
        }
      }
    }

- key: DM-03
  title: {zh: 推断约束, en: Inferring constraints}
  scenario: data
  language: json
  prompt: '请创建一个考勤记录模型：每名员工每天一条，员工可能忘记打上班卡或下班卡，结果分为正常、迟到、早退和缺勤。只返回 JSON：{"name": 模型名, "fields": [{"name", "type", "required"}]}，type 取 text、integer、decimal、date、datetime 或 enum，enum 字段另给出 values。'
  reference: |
    {
      "name": "attendance",
      "fields": [
        {"name": "employee_id", "type": "integer", "required": true},
        {"name": "day", "type": "date", "required": true},
        {"name": "clock_in", "type": "datetime", "required": false},
        {"name": "clock_out", "type": "datetime", "required": false},
        {
          "name": "result",
          "type": "enum",
          "required": true,
          "values": ["normal", "late", "left_early", "absent"]
        }
      ]
    }
  json_schema: |
    {
      "type": "object",
      "required": ["name", "fields"],
      "properties": {
        "name": {"type": "string"},
        "fields": {
          "type": "array",
          "minItems": 4,
          "allOf": [
            {"items": {"if": {"properties": {"type": {"const": "enum"}}}, "then": {"required": ["values"]}}},
            {"contains": {"properties": {"required": {"const": false}}}, "minContains": 2}
          ],
          "items": {
            "type": "object",
            "required": ["name", "type", "required"],
            "properties": {
              "name": {"type": "string"},
              "type": {"enum": ["text", "integer", "decimal", "date", "datetime", "enum"]},
              "required": {"type": "boolean"}
            }
          }
        }
      }
    }
