- key: UI-01
  title: {zh: 表单, en: A form}
  scenario: ui
  language: json
  prompt: '请生成一个报修表单：设备名称（必填）、紧急程度（必填，下拉选择高、中、低）、故障描述（多行，选填）。只返回 JSON：{"fields": [{"label", "widget", "required"}]}，widget 取 input、select 或 textarea，select 另给出 options。'
  reference: |
    {
      "fields": [
        {"label": "设备名称", "widget": "input", "required": true},
        {"label": "紧急程度", "widget": "select", "required": true, "options": ["高", "中", "低"]},
        {"label": "故障描述", "widget": "textarea", "required": false}
      ]
    }
  json_schema: |
    {
      "type": "object",
      "required": ["fields"],
      "properties": {
        "fields": {
          "type": "array",
          "minItems": 3,
          "allOf": [
            {"contains": {"properties": {"widget": {"const": "input"}, "required": {"const": true}}}},
            {"contains": {"properties": {"widget": {"const": "select"}, "required": {"const": true}}}},
            {"contains": {"properties": {"widget": {"const": "textarea"}, "required": {"const": false}}}}
          ],
          "items": {
            "type": "object",
            "required": ["label", "widget", "required"],
            "properties": {
              "label": {"type": "string"},
              "widget": {"enum": ["input", "select", "textarea"]},
              "required": {"type": "boolean"}
            }
          }
        }
      }
    }

- key: UI-02
  title: {zh: 折线图, en: A line chart}
  scenario: ui
  language: json
  prompt: 请生成一个 ECharts 折线图的 option，标题为“每日告警”，周一到周三的告警数量分别是 12、7、15。只返回 JSON，xAxis 是对象，series 是数组。
  reference: |
    {
      "title": {"text": "每日告警"},
      "xAxis": {"type": "category", "data": ["周一", "周二", "周三"]},
      "yAxis": {"type": "value"},
      "series": [{"type": "line", "data": [12, 7, 15]}]
    }
  json_schema: |
    {
      "type": "object",
      "required": ["xAxis", "yAxis", "series"],
      "properties": {
        "xAxis": {
          "type": "object",
          "required": ["data"],
          "properties": {"type": {"const": "category"}, "data": {"type": "array", "minItems": 3, "items": {"type": "string"}}}
        },
        "yAxis": {},
        "series": {
          "type": "array",
          "minItems": 1,
          "items": {
            "type": "object",
            "required": ["type", "data"],
            "properties": {"type": {"const": "line"}, "data": {"const": [12, 7, 15]}}
          }
        }
      }
    }

- key: UI-03
  title: {zh: 修改组件属性, en: Changing a component}
  scenario: ui
  language: json
  prompt: |
    请修改这个表格组件：每页显示 50 行，金额列可以排序，其他保持不变。只返回 JSON。

    ```json
    {"pageSize": 20, "columns": [{"field": "name", "sortable": false}, {"field": "amount", "sortable": false}]}
    ```
  reference: |
    {
      "pageSize": 50,
      "columns": [{"field": "name", "sortable": false}, {"field": "amount", "sortable": true}]
    }
  json_schema: |
    {
      "const": {
        "pageSize": 50,
        "columns": [{"field": "name", "sortable": false}, {"field": "amount", "sortable": true}]
      }
    }

- key: UI-04
  title: {zh: 大屏布局, en: A dashboard's layout}
  scenario: ui
  language: json
  prompt: 'Create a dashboard on a grid of 12 columns. The top row, 1 unit high, has three equal cards: online, offline and alarms. Below it a map, 4 units high, fills the width. Return only JSON: {"widgets": [{"id", "x", "y", "w", "h"}]}, counting from 0.'
  reference: |
    {
      "widgets": [
        {"id": "online", "x": 0, "y": 0, "w": 4, "h": 1},
        {"id": "offline", "x": 4, "y": 0, "w": 4, "h": 1},
        {"id": "alarms", "x": 8, "y": 0, "w": 4, "h": 1},
        {"id": "map", "x": 0, "y": 1, "w": 12, "h": 4}
      ]
    }
  json_schema: |
    {
      "type": "object",
      "required": ["widgets"],
      "properties": {
        "widgets": {
          "type": "array",
          "minItems": 4,
          "allOf": [
            {"contains": {"properties": {"x": {"const": 0}, "y": {"const": 0}, "w": {"const": 4}, "h": {"const": 1}}}},
            {"contains": {"properties": {"x": {"const": 4}, "y": {"const": 0}, "w": {"const": 4}, "h": {"const": 1}}}},
            {"contains": {"properties": {"x": {"const": 8}, "y": {"const": 0}, "w": {"const": 4}, "h": {"const": 1}}}},
            {"contains": {"properties": {"x": {"const": 0}, "y": {"const": 1}, "w": {"const": 12}, "h": {"const": 4}}}}
          ],
          "items": {
            "type": "object",
            "required": ["id", "x", "y", "w", "h"],
            "properties": {
              "id": {"type": "string"},
              "x": {"type": "integer", "minimum": 0, "maximum": 12},
              "y": {"type": "integer", "minimum": 0, "maximum": 12},
              "w": {"type": "integer", "minimum": 0, "maximum": 12},
              "h": {"type": "integer", "minimum": 0, "maximum": 12}
            }
          }
        }
      }
    }

- key: UI-05
  title: {zh: 分页按钮, en: Page buttons}
  scenario: ui
  language: javascript
  prompt: 请用 JavaScript 为分页组件写一个函数 pageButtons(current, total)，返回要显示的页码数组：最多 5 个连续页码，尽量让当前页居中，不超出 1 到 total。
  reference: |
    function pageButtons(current, total) {
      const count = Math.min(5, total);
      const first = Math.max(1, Math.min(current - 2, total - count + 1));
      return Array.from({ length: count }, (unused, index) => first + index);
    }
  tests: |
    const assert = require("node:assert/strict");
    assert.deepEqual(pageButtons(1, 9), [1, 2, 3, 4, 5]);
    assert.deepEqual(pageButtons(6, 9), [4, 5, 6, 7, 8]);
    assert.deepEqual(pageButtons(9, 9), [5, 6, 7, 8, 9]);
    assert.deepEqual(pageButtons(2, 2), [1, 2]);

- key: UI-06
  title: {zh: 表单校验, en: Validating a form}
  scenario: ui
  language: javascript
  prompt: 请用 JavaScript 写一个函数 invalidFields(form)，按 title、start、end 的顺序返回不合格的字段名数组：title 去掉首尾空格后不能为空；start 和 end 是 YYYY-MM-DD 字符串，都必填；如果 end 早于 start，end 不合格。字段可能缺失。
  reference: |
    function invalidFields(form) {
      const invalid = [];
      if (!(form.title || "").trim()) invalid.push("title");
      if (!form.start) invalid.push("start");
      if (!form.end || (form.start && form.end < form.start)) invalid.push("end");
      return invalid;
    }
  tests: |
    const assert = require("node:assert/strict");
    assert.deepEqual(invalidFields({}), ["title", "start", "end"]);
    assert.deepEqual(invalidFields({ title: " ", start: "2024-02-02", end: "2024-02-01" }), ["title", "end"]);
    assert.deepEqual(invalidFields({ title: "a", start: "2024-02-02", end: "2024-02-02" }), []);
