# A plausible wrong answer to each starter case that has tests: its reference with these edits.
# Each `old` occurs exactly once. Model-written.
CPP-01:
  mistake: Uses getline, which drops a last empty field
  edits:
  - old: '#include <string>'
    new: |-
      #include <sstream>
      #include <string>
  - old: |-
      std::vector<std::string> split(const std::string& text, char separator) {
          std::vector<std::string> fields(1);
          for (char c : text) {
              if (c == separator) {
                  fields.emplace_back();
              } else {
                  fields.back() += c;
              }
          }
    new: |-
      std::vector<std::string> split(const std::string& text, char separator) {
          std::vector<std::string> fields;
          std::istringstream in(text);
          for (std::string field; std::getline(in, field, separator);) {
              fields.push_back(field);
          }

CPP-02:
  mistake: Accepts trailing text
  edits:
  - old: if (result.ec != std::errc() || result.ptr != end) {
    new: if (result.ec != std::errc()) {

CPP-03:
  mistake: Compares with a deadline that has wrapped
  edits:
  - old: |-
      std::uint32_t elapsed = now - start;
          return elapsed >= timeout ? 0 : timeout - elapsed;
    new: |-
      std::uint32_t deadline = start + timeout;
          return now >= deadline ? 0 : deadline - now;

CPP-04:
  mistake: Divides towards zero
  edits:
  - old: 'return time - (past < 0 ? past + size : past);'
    new: return time - past;

CPP-05:
  mistake: Accepts overlong forms
  edits:
  - old: |2
          const unsigned least[] = {0, 0x80, 0x800, 0x10000};
    new: ''
  - old: |2
              if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
    new: |2
              if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {

CPP-06:
  mistake: Takes a character's second byte for a backslash
  edits:
  - old: |-
      if (static_cast<unsigned char>(path[i]) >= 0x81) {
                  ++i;
              } else if (path[i] == '/' || path[i] == '\\') {
    new: if (path[i] == '/' || path[i] == '\\') {

CPP-07:
  mistake: Skips the element after each one erased
  edits:
  - old: |
      #include <algorithm>
    new: ''
  - old: |2
          times.erase(
              std::remove_if(times.begin(), times.end(), [now](int time) { return time < now; }),
              times.end());
    new: |2
          for (std::size_t i = 0; i < times.size(); ++i) {
              if (times[i] < now) {
                  times.erase(times.begin() + i);
              }
          }

CPP-08:
  mistake: Still sums in an int
  edits:
  - old: long long sum = 0;
    new: int sum = 0;

CPP-09:
  mistake: Lets NaN restart the count
  edits:
  - old: |+
      #include <cmath>

    new: ''
  - old: |2
              if (std::isnan(value)) {
                  return on_;
              }
    new: ''

CPP-10:
  mistake: Drops the target's duty on assignment
  edits:
  - old: |2
                  run();
    new: ''

CPP-11:
  mistake: Fails at a capacity of 0
  edits:
  - old: |2
              if (capacity_ == 0) {
                  return;
              }
    new: ''

CPP-12:
  mistake: Compares a signed char, so UTF-8 bytes count as controls
  edits:
  - old: 'for (unsigned char c : text) {'
    new: 'for (char c : text) {'

CPP-13:
  mistake: Mishandles negative amounts
  edits:
  - old: |2
          if (rest < 0) {
              --whole;
              rest += parts;
          }
    new: ''

CPP-14:
  mistake: Shifts by 32 for a prefix of 0
  edits:
  - old: 'std::uint32_t mask = prefix == 0 ? 0 : 0xFFFFFFFFu << (32 - prefix);'
    new: std::uint32_t mask = 0xFFFFFFFFu << (32 - prefix);

CPP-15:
  mistake: Uses lower_bound, which misses a change at that very time
  edits:
  - old: auto after = changes.upper_bound(time);
    new: auto after = changes.lower_bound(time);

DM-01:
  mistake: Requires the optional date
  edits:
  - old: '"required": false'
    new: '"required": true'

DM-02:
  mistake: Gives an enum no values
  edits:
  - old: |-
      ,
            "values": ["unpaid", "paid", "shipped", "done", "cancelled"]
    new: ''

DM-03:
  mistake: Requires a clock-in even of the absent
  edits:
  - old: '"clock_in", "type": "datetime", "required": false'
    new: '"clock_in", "type": "datetime", "required": true'

GO-01:
  mistake: Cuts inside a character
  edits:
  - old: |2

      import "unicode/utf8"
    new: ''
  - old: "\tfor !utf8.RuneStart(s[end]) {\n\t\tend--\n\t}\n"
    new: ''

GO-02:
  mistake: Copies once, before the loop
  edits:
  - old: |-
      func Paths(base, names []string) (out [][]string) {
      	for _, name := range names {
      		out = append(out, append(base[:len(base):len(base)], name))
      	}
    new: |-
      func Paths(base, names []string) (out [][]string) {
      	base = append([]string{}, base...)
      	for _, name := range names {
      		out = append(out, append(base, name))
      	}

GO-03:
  mistake: Still returns a nil pointer as an error
  edits:
  - old: |-
      func (e *FieldError) Error() string { return "bad " + e.Field }

      func Check(age int) error {
      	if age < 0 {
      		return &FieldError{"age"}
      	}
      	return nil
      }
    new: |-
      func (e *FieldError) Error() string {
      	if e == nil {
      		return ""
      	}
      	return "bad " + e.Field
      }

      func Check(age int) error {
      	var err *FieldError
      	if age < 0 {
      		err = &FieldError{"age"}
      	}
      	return err
      }

GO-04:
  mistake: Collects results as they finish
  edits:
  - old: results := make([]int, len(items))
    new: |-
      results := make([]int, 0, len(items))
      	var lock sync.Mutex
  - old: results[i] = f(item)
    new: |-
      value := f(item)
      			lock.Lock()
      			results = append(results, value)
      			lock.Unlock()

GO-05:
  mistake: Lets AddDate overflow into the next month
  edits:
  - old: "\tlast := time.Date(t.Year(), t.Month()+time.Month(n)+1, 0, 0, 0, 0, 0, time.UTC).Day()\n\tif t.Day() > last {\n\t\treturn t.AddDate(0, n, last-t.Day())\n\t}\n"
    new: ''

GO-06:
  mistake: Uses a pointer, which cannot tell null from missing
  edits:
  - old: var fields map[string]json.RawMessage
    new: var fields map[string]*json.RawMessage
  - old: err := json.Unmarshal(raw, &limit)
    new: err := json.Unmarshal(*raw, &limit)

GO-07:
  mistake: Uses a Scanner, which stops at 64 KB
  edits:
  - old: "\t\"math\"\n"
    new: ''
  - old: "\tscanner.Buffer(nil, math.MaxInt)\n"
    new: ''

GO-08:
  mistake: Assumes that one Read fills the buffer
  edits:
  - old: _, err := io.ReadFull(r, body)
    new: _, err := r.Read(body)

GO-09:
  mistake: Negates the amount, which overflows at the minimum
  edits:
  - old: sign, size := "", uint64(cents)
    new: sign, size := "", cents

GO-10:
  mistake: Loses the part of a token that has built up
  edits:
  - old: b.credit += nowMs - b.last
    new: b.credit += (nowMs - b.last) / b.everyMs * b.everyMs

GO-11:
  mistake: Leaves out services that are only needed
  edits:
  - old: |-
      for _, other := range others {
      			left[other] = true
      		}
    new: _ = others

GO-12:
  mistake: Does not clamp a suffix longer than the file
  edits:
  - old: "\tif first < 0 {\n\t\tfirst = 0\n\t}\n"
    new: ''

GO-13:
  mistake: Truncates to 24 hours, which is midnight in UTC
  edits:
  - old: |-
      year, month, date := each.In(loc).Date()
      		day := time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
    new: day := each.In(loc).Truncate(24 * time.Hour)

GO-14:
  mistake: Misses the ideographic space
  edits:
  - old: import "strings"
    new: |-
      import (
      	"regexp"
      	"strings"
      )
  - old: return strings.Join(strings.Fields(narrow), " ")
    new: return strings.TrimSpace(regexp.MustCompile(`\s+`).ReplaceAllString(narrow, " "))

GO-15:
  mistake: Keeps the first failure
  edits:
  - old: done = err == nil
    new: done = true

GO-16:
  mistake: Marshals a nil slice as null
  edits:
  - old: shown := []string{}
    new: var shown []string

IC-01:
  mistake: Formats the name into the query
  edits:
  - old: '"SELECT id FROM users WHERE name = ?", (name,)'
    new: f"SELECT id FROM users WHERE name = '{name}'"

IC-02:
  mistake: Compares paths as text
  edits:
  - old: path.is_relative_to(base)
    new: str(path).startswith(str(base))

IC-03:
  mistake: Returns any literal
  edits:
  - old: value if isinstance(value, list) else None
    new: value

IC-04:
  mistake: Escapes only the first mark
  edits:
  - old: ']/g'
    new: ']/'

IC-05:
  mistake: Misses the backslash that browsers read as a slash
  edits:
  - old: local = url.startswith("/") and url[1:2] not in ("/", "\\")
    new: local = url.startswith("/") and not url.startswith("//")

IC-06:
  mistake: Leaves LIKE's wildcards active
  edits:
  - old: |-
      "name": "SELECT id FROM goods WHERE instr(name, ?) ORDER BY name, id",
          "price": "SELECT id FROM goods WHERE instr(name, ?) ORDER BY price, id",
    new: |-
      "name": "SELECT id FROM goods WHERE name LIKE ? ORDER BY name, id",
          "price": "SELECT id FROM goods WHERE name LIKE ? ORDER BY price, id",
  - old: return [row[0] for row in db.execute(QUERIES[order], (word,))]
    new: return [row[0] for row in db.execute(QUERIES[order], (f"%{word}%",))]

IC-07:
  mistake: Turns negative numbers into text
  edits:
  - old: risky = isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r"))
    new: risky = str(cell).startswith(tuple("=+-@\t\r"))

IC-08:
  mistake: Accepts timestamps from the future
  edits:
  - old: 'if not match or abs(now - int(match[1])) > 300:'
    new: 'if not match or now - int(match[1]) > 300:'

IC-09:
  mistake: Checks dangerous keys only at the top
  edits:
  - old: 'result[key] = isObject(value) ? mergeSettings(result[key], value) : value;'
    new: |-
      result[key] = isObject(value) && isObject(result[key])
            ? mergeSettings(result[key], value)
            : value;

IC-10:
  mistake: Escapes only a lower-case closing tag
  edits:
  - old: /[<\u2028\u2029]/g,
    new: /<(?=\/script)|[\u2028\u2029]/g,

IC-11:
  mistake: Blocks known schemes in place of allowing safe ones
  edits:
  - old: |-
      const plain = Array.from(url).filter((char) => !"\t\n\r".includes(char)).join("").replace(
          /^[^!-\uffff]+/,
          "",
        );
    new: const plain = url.trim();
  - old: 'return !scheme || ["http", "https", "mailto"].includes(scheme) ? url : "#";'
    new: 'return ["javascript", "data", "vbscript"].includes(scheme) ? "#" : url;'

IC-12:
  mistake: Matches any host that ends with the domain
  edits:
  - old: return host === domain || host.endsWith("." + domain);
    new: return host.endsWith(domain);

IC-13:
  mistake: Does not look inside arrays
  edits:
  - old: if (Array.isArray(value)) return value.map(redact);
    new: if (Array.isArray(value)) return value;

IC-14:
  mistake: Compares paths as text
  edits:
  - old: if (name.isAbsolute() || !path.startsWith(base) || path.equals(base)) {
    new: |-
      if (name.isAbsolute() || !path.toString().startsWith(base.toString())
                  || path.equals(base)) {

IC-15:
  mistake: Uses form encoding as it is
  edits:
  - old: |-
      .replace("+", "%20")
                  .replace("*", "%2A")
                  .replace("%7E", "~");
    new: .replace("+", "%20");

IC-16:
  mistake: Misses an IPv4 address written as IPv6
  edits:
  - old: "\tip = ip.Unmap()\n"
    new: ''

IC-17:
  mistake: Leaves an empty argument unquoted
  edits:
  - old: var plain = regexp.MustCompile(`^[\w./-]+$`)
    new: var plain = regexp.MustCompile(`^[\w./-]*$`)

IC-18:
  mistake: Adds offset and length, which can wrap
  edits:
  - old: if (offset > packet.size() || length > packet.size() - offset) {
    new: if (offset + length > packet.size()) {

IC-19:
  mistake: Ignores a step above the root
  edits:
  - old: |2
                      return std::nullopt;
    new: |2
                      continue;

IC-20:
  mistake: Cuts the value at its next equals sign
  edits:
  - old: value=${line#*=}
    new: value=$(cut -d= -f2 <<<"$line")

IC-21:
  mistake: Takes a link to a folder for a folder
  edits:
  - old: '[[ -d $1/$2 && ! -L $1/$2 ]] || exit 2'
    new: '[[ -d $1/$2 ]] || exit 2'

JN-01:
  mistake: Misses a transition that “any state” implies
  edits:
  - old: '"rejected": {"submit": "pending", "cancel": "cancelled"},'
    new: '"rejected": {"submit": "pending"},'

JN-02:
  mistake: Forgets that the first removal shifts the indexes
  edits:
  - old: '{"op": "remove", "path": "/routes/~1api/hosts/2"}'
    new: '{"op": "remove", "path": "/routes/~1api/hosts/3"}'

JN-03:
  mistake: Converts the hour but not the weekday
  edits:
  - old: '{"minute": 30, "hour": 22, "weekdays": [0, 3]}'
    new: '{"minute": 30, "hour": 22, "weekdays": [1, 4]}'

JS-01:
  mistake: Groups in an object, whose keys become text
  edits:
  - old: new Map()
    new: '{}'
  - old: |-
      if (!groups.has(row[field])) groups.set(row[field], []);
          groups.get(row[field]).push(row);
    new: (groups[row[field]] ??= []).push(row);
  - old: return groups;
    new: return new Map(Object.values(groups).map((group) => [group[0][field], group]));

JS-02:
  mistake: Expects parents before their children
  edits:
  - old: 'new Map(rows.map((row) => [row.id, { id: row.id, children: [] }]))'
    new: new Map()
  - old: '    const siblings'
    new: |2-
          nodes.set(row.id, { id: row.id, children: [] });
          const siblings

JS-03:
  mistake: Writes only the first comma
  edits:
  - old: /g,
    new: /,

JS-04:
  mistake: Drops the last, short batch
  edits:
  - old: start < items.length
    new: start + size <= items.length

JS-05:
  mistake: Drops 0 and empty text
  edits:
  - old: params[key] !== null && params[key] !== undefined
    new: params[key]

JS-06:
  mistake: Misses removed fields
  edits:
  - old: '...Object.keys(before), '
    new: ''

JS-07:
  mistake: Runs again after an undefined result
  edits:
  - old: |2
        let done = false;
    new: ''
  - old: '!done'
    new: result === undefined
  - old: |2
            done = true;
    new: ''

JS-08:
  mistake: Includes the threshold
  edits:
  - old: days > 3
    new: days >= 3

JS-09:
  mistake: Escapes first, so a term can match inside an entity
  edits:
  - old: |-
      const pattern = new RegExp("(" + term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&") + ")", "gi");
        return text.split(pattern).map((part, i) =>
          i % 2 ? `<mark>${escape(part)}</mark>` : escape(part)
        ).join("");
    new: |-
      const pattern = new RegExp(
          "(" + escape(term).replace(/[.*+?^${}()|[\]\\]/g, "\\$&") + ")",
          "gi",
        );
        return escape(text).replace(pattern, "<mark>$1</mark>");

JS-10:
  mistake: Counts code points, which splits a joined emoji
  edits:
  - old: const parts = Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
    new: const parts = Array.from(text);

JS-11:
  mistake: Multiplies a float and truncates
  edits:
  - old: const cents = Number(match[2].replaceAll(",", "") + (match[3] ?? "").padEnd(2, "0"));
    new: const cents = Math.floor(Math.abs(parseFloat(text.replaceAll(",", ""))) * 100);

JS-12:
  mistake: Lets a stale failure through
  edits:
  - old: if (mine === latest) onError(error);
    new: onError(error);

JS-13:
  mistake: Keeps a failed request for ever
  edits:
  - old: if (!pending.has(key)) pending.set(key, load(key).finally(() => pending.delete(key)));
    new: |-
      if (!pending.has(key)) {
            pending.set(
              key,
              load(key).then((value) => {
                pending.delete(key);
                return value;
              }),
            );
          }

JS-14:
  mistake: Starts every save at once
  edits:
  - old: |-
      const ids = [];
        for (const row of rows) ids.push(await save(row));
        return ids;
    new: return await Promise.all(rows.map((row) => save(row)));

JS-15:
  mistake: Reverses for descending order, which moves blanks and ties
  edits:
  - old: 'filled.sort((a, b) => (a[field] - b[field]) * (descending ? -1 : 1));'
    new: |-
      filled.sort((a, b) => a[field] - b[field]);
        if (descending) filled.reverse();

JS-16:
  mistake: Chooses the unit before rounding
  edits:
  - old: while (step < 3 && shown(step) >= 1024) step++;
    new: while (step < 3 && bytes / 1024 ** step >= 1024) step++;

JS-17:
  mistake: Mishandles a month that starts on Sunday
  edits:
  - old: const blanks = (new Date(year, month - 1, 1).getDay() + 6) % 7;
    new: const blanks = new Date(year, month - 1, 1).getDay() - 1;

JS-18:
  mistake: Splits at every equals sign
  edits:
  - old: for (const [name, value] of new URLSearchParams(text)) {
    new: |-
      for (const piece of text.replace(/^\?/, "").split("&").filter(Boolean)) {
          const [name, value = ""] = piece.split("=").map((s) =>
            decodeURIComponent(s.replaceAll("+", " "))
          );

JS-19:
  mistake: Treats 0 and false as missing
  edits:
  - old: '(whole, name) => Object.hasOwn(values, name) ? values[name] ?? whole : whole,'
    new: '(whole, name) => Object.hasOwn(values, name) ? values[name] || whole : whole,'

JS-20:
  mistake: Keeps the redo list after a new edit
  edits:
  - old: |-
      if (this.past.length > this.limit) this.past.shift();
          this.future = [];
          this.value = value;
    new: |-
      if (this.past.length > this.limit) this.past.shift();
          this.value = value;

JS-21:
  mistake: Removes listeners from the array that it is walking
  edits:
  - old: |-
      for (const entry of [...this.subscriptions]) {
            if (entry.name === name) entry.listener(value);
          }
    new: for (const entry of this.subscriptions) if (entry.name === name) entry.listener(value);

JS-22:
  mistake: Divides the elapsed time
  edits:
  - old: |-
      const format = new Intl.DateTimeFormat("en-US", { timeZone: zone });
        const day = (time) => {
          const [month, date, year] = format.format(time).split("/").map(Number);
          return Date.UTC(year, month - 1, date) / 86400000;
        };
        return day(b) - day(a);
    new: |-
      const local = (time) =>
          new Date(new Date(time).toLocaleString("en-US", { timeZone: zone }));
        return Math.floor((local(b) - local(a)) / 86400000);

JS-23:
  mistake: Also rewrites digits inside strings
  edits:
  - old: const token = /"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
    new: const token = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/g;

JS-24:
  mistake: Also filters below a matching node
  edits:
  - old: |2
          if (node.name.includes(word)) return [node];
    new: ''
  - old: |2
          return children.length ? [{ ...node, children }] : [];
    new: |2
          return children.length || node.name.includes(word) ? [{ ...node, children }] : [];

JS-25:
  mistake: Replaces only the first plus and slash
  edits:
  - old: return btoa(binary.join("")).replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "");
    new: return btoa(binary.join("")).replace("+", "-").replace("/", "_").replace(/=+$/, "");

JV-01:
  mistake: Builds the rate from a double
  edits:
  - old: return total.multiply(BigDecimal.valueOf(discount))
    new: return total.multiply(new BigDecimal(discount))

JV-02:
  mistake: Keeps the default resolver, which clamps the day
  edits:
  - old: LocalDate.parse(text, DateTimeFormatter.BASIC_ISO_DATE);
    new: LocalDate.parse(text, DateTimeFormatter.ofPattern("yyyyMMdd"));

JV-03:
  mistake: Drops trailing empty fields
  edits:
  - old: |-
      }
              fields.add(field.toString());
              return fields;
    new: |-
      }
              if (field.length() > 0) {
                  fields.add(field.toString());
              }
              return fields;

JV-04:
  mistake: Counts UTF-16 units
  edits:
  - old: int[] chars = name.codePoints().toArray();
    new: int[] chars = name.chars().toArray();

JV-05:
  mistake: Removes only the first occurrence
  edits:
  - old: ids.removeIf(each -> each != null && each == id);
    new: ids.remove(Integer.valueOf(id));

JV-06:
  mistake: Hashes the amount with its scale
  edits:
  - old: this.amount = new BigDecimal(amount).stripTrailingZeros();
    new: this.amount = new BigDecimal(amount);

JV-07:
  mistake: Keeps what it took before a line fell short
  edits:
  - old: |-
      }
              }
              order.forEach((sku, count) -> add(sku, -count));
              return true;
    new: |-
      }
                  add(line.getKey(), -line.getValue());
              }
              return true;

JV-08:
  mistake: Adds 24 hours
  edits:
  - old: run = day.plusDays(1).atTime(LocalTime.parse(time)).atZone(here.getZone());
    new: run = run.plusHours(24);

JV-09:
  mistake: Uses putIfAbsent, which replaces a null
  edits:
  - old: |-
      if (!index.containsKey(pair[0])) {
                      index.put(pair[0], pair[1]);
                  }
    new: index.putIfAbsent(pair[0], pair[1]);

JV-10:
  mistake: Takes the absolute value
  edits:
  - old: return (int) Long.remainderUnsigned(id, count);
    new: return (int) Math.abs(id % count);

JV-11:
  mistake: Takes a name used twice for a cycle
  edits:
  - old: |2
                  open.remove(name);
    new: ''

JV-12:
  mistake: Multiplies in int
  edits:
  - old: total += (long) (to - from) * prices[i];
    new: total += (to - from) * prices[i];

JV-13:
  mistake: Gives the hours after midnight to the wrong day
  edits:
  - old: 'return opened || (early && days.contains(day == 1 ? 7 : day - 1));'
    new: return opened || (early && days.contains(day));

JV-14:
  mistake: Answers a repeat with the present balance
  edits:
  - old: return earlier[1];
    new: return left;

JV-15:
  mistake: Splits a surrogate pair
  edits:
  - old: 'for (int code : text.codePoints().toArray()) {'
    new: 'for (int code : text.chars().toArray()) {'

JV-16:
  mistake: Reverses the whole chain
  edits:
  - old: .sorted(byScore.reversed().thenComparing(name -> name))
    new: .sorted(byScore.thenComparing(name -> name).reversed())

JV-17:
  mistake: Lets the low byte's sign spread
  edits:
  - old: return (frame[1] << 8) | (frame[2] & 0xFF);
    new: return (frame[1] << 8) | frame[2];

MF-01:
  mistake: Takes a rate of 0 for the standard rate
  edits:
  - old: return (cents * (STANDARD_RATE if rate is None else rate) + 5000) // 10000
    new: return (cents * (rate or STANDARD_RATE) + 5000) // 10000

MF-02:
  mistake: Leaves the caller treating 0 as missing
  edits:
  - old: 'return f"{sku}: {count(sku)}"'
    new: 'return f"{sku}: {count(sku) or ''unknown''}"'

MF-03:
  mistake: Leaves text that looks like an entity unescaped
  edits:
  - old: |-
      text
          .replaceAll("&", "&amp;")
          .replaceAll("<", "&lt;")
          .replaceAll(">", "&gt;")
          .replaceAll('"', "&quot;");
    new: |-
      text
          .replaceAll("<", "&lt;")
          .replaceAll(">", "&gt;")
          .replace(/&(?!\w+;)/g, "&amp;")
          .replaceAll('"', "&quot;");

MF-04:
  mistake: Hands out its own list
  edits:
  - old: return new ArrayList<>(waiting);
    new: return java.util.Collections.unmodifiableList(waiting);

MF-05:
  mistake: Compares errors with ==
  edits:
  - old: |2

      import "errors"
    new: ''
  - old: "\tif errors.Is(err, ErrMissing) {\n"
    new: "\tif err == ErrMissing {\n"

MT-01:
  mistake: Forgets the first turn's rule
  edits:
  - old: kept.setdefault(email.lower(), email)
    new: kept.setdefault(email.lower(), email.lower())

MT-02:
  mistake: Keeps the threshold on the price before the coupon
  edits:
  - old: 'return (cents - coupon >= 8800 ? 0 : 800) + (remote ? 1500 : 0);'
    new: 'return (cents >= 8800 ? 0 : 800) + (remote ? 1500 : 0);'

MT-03:
  mistake: Drops the rule about cancelled orders
  edits:
  - old: WHERE state IS NOT 'cancelled' AND day BETWEEN '2024-01-01' AND '2024-12-31'
    new: WHERE day BETWEEN '2024-01-01' AND '2024-12-31'

MT-04:
  mistake: Counts lines, so a name with a newline counts twice
  edits:
  - old: find "$1" -type f -empty ! -name .keep -printf x "${action[@]}" | wc -c
    new: find "$1" -type f -empty ! -name .keep -print "${action[@]}" | wc -l

MT-05:
  mistake: Wraps the hours at a day
  edits:
  - old: const hours = Math.floor(whole / 3600);
    new: const hours = Math.floor(whole / 3600) % 24;

PY-01:
  mistake: Measures from the last alarm, kept or not
  edits:
  - old: |2-
                  last[device] = second
                  kept.append((second, device))
    new: |2-
                  kept.append((second, device))
              last[device] = second

PY-02:
  mistake: Shortens a window that contains the next
  edits:
  - old: max(end, merged[-1][1])
    new: end

PY-03:
  mistake: Leaves out the last day
  edits:
  - old: .days + 1
    new: .days

PY-04:
  mistake: Gives the whole remainder to one person
  edits:
  - old: (index < rest)
    new: (rest if index == 0 else 0)

PY-05:
  mistake: Ignores further parts
  edits:
  - old: zip_longest(a.split("."), b.split("."), fillvalue="0")
    new: zip(a.split("."), b.split("."))
  - old: |+
      from itertools import zip_longest


    new: ''

PY-06:
  mistake: Flattens one level
  edits:
  - old: flatten(value).items()
    new: value.items()

PY-07:
  mistake: Leaves out services that are only needed
  edits:
  - old: list(TopologicalSorter(needs).static_order())
    new: '[s for s in TopologicalSorter(needs).static_order() if s in needs]'

PY-08:
  mistake: Accepts trailing text
  edits:
  - old: re.fullmatch
    new: re.match

PY-09:
  mistake: Takes the first network that fits
  edits:
  - old: 'max(holding, key=lambda net: ip_network(net).prefixlen, default=None)'
    new: holding[0] if holding else None

PY-10:
  mistake: Goes through a float
  edits:
  - old: Decimal(row["amount"])
    new: Decimal(float(row["amount"]))

PY-11:
  mistake: Reading does not count as use
  edits:
  - old: |2
              if key in self.entries:
                  self.entries.move_to_end(key)
    new: ''

PY-12:
  mistake: Changes the caller's list
  edits:
  - old: return [*(tags or []), tag]
    new: |-
      tags = [] if tags is None else tags
          tags.append(tag)
          return tags

PY-13:
  mistake: Drops the zero between groups of four digits
  edits:
  - old: gap = "零" if low < size // 10 else ""
    new: gap = "零" if low < size // 10 and size < 10**4 else ""

PY-14:
  mistake: Rounds halves to even
  edits:
  - old: from decimal import ROUND_HALF_UP, Decimal
    new: from decimal import Decimal
  - old: net = (total / (1 + Decimal(rate))).quantize(Decimal("0.01"), ROUND_HALF_UP)
    new: net = (total / (1 + Decimal(rate))).quantize(Decimal("0.01"))

PY-15:
  mistake: Gives spare cents to the first lines
  edits:
  - old: 'order = sorted(range(len(weights)), key=lambda i: -(cents * weights[i] % total))'
    new: order = range(len(weights))

PY-16:
  mistake: Steps from the last date, so a short month sticks
  edits:
  - old: day = min(start.day, monthrange(year, month + 1)[1])
    new: day = min(day, monthrange(year, month + 1)[1])

PY-17:
  mistake: Subtracts two times of one zone, which ignores the offset
  edits:
  - old: return int(last.timestamp() - first.timestamp()) // 60
    new: return int((last - first).total_seconds()) // 60

PY-18:
  mistake: Takes every non-ASCII character for two bytes
  edits:
  - old: used += len(char.encode("gb18030"))
    new: used += 1 if char.isascii() else 2

PY-19:
  mistake: Checks the digit but not the date
  edits:
  - old: |
      from datetime import date
    new: ''
  - old: |2
          try:
              date(int(text[6:10]), int(text[10:12]), int(text[12:14]))
          except ValueError:
    new: |2
          if not (1 <= int(text[10:12]) <= 12 and 1 <= int(text[12:14]) <= 31):

PY-20:
  mistake: Splits lines before parsing, which loses a cell's line break
  edits:
  - old: |
      import io
    new: ''
  - old: |2
          return list(csv.DictReader(io.StringIO(text, newline="")))
    new: |2
          return list(csv.DictReader(text.splitlines()))

PY-21:
  mistake: Leaves ties in their input order
  edits:
  - old: return parts, name
    new: return parts

PY-22:
  mistake: Copies a new object with its nulls
  edits:
  - old: 'if not isinstance(patch, dict):'
    new: 'if not isinstance(patch, dict) or not isinstance(target, dict):'

PY-23:
  mistake: A failed trial does not restart the wait
  edits:
  - old: 'elif self.failures >= self.limit:'
    new: 'elif self.failures == self.limit:'

PY-24:
  mistake: Moves a deadline at closing time to the next morning
  edits:
  - old: 'if left <= room:'
    new: 'if left < room:'

PY-25:
  mistake: Stops undoing when an undo fails
  edits:
  - old: |-
      for _do, undo in reversed(steps[: len(results)]):
                  with suppress(Exception):
    new: |-
      with suppress(Exception):
                  for _do, undo in reversed(steps[: len(results)]):

PY-26:
  mistake: Counts refused requests
  edits:
  - old: |2
              if len(times) >= self.limit:
                  return False
    new: ''
  - old: |2
              return True
    new: |2
              return len(times) <= self.limit

PY-27:
  mistake: Counts a step from zero, not from the range's start
  edits:
  - old: values.update(range(first, last + 1, step))
    new: values.update(n for n in range(first, last + 1) if n % step == 0)

PY-28:
  mistake: Ignores the spoken short form
  edits:
  - old: 'if len(text) > 1 and text[-2] in UNITS:'
    new: 'if len(text) > 1 and text[-2] in "百千":'

PY-29:
  mistake: Counts full-width punctuation as narrow
  edits:
  - old: 2 if unicodedata.east_asian_width(char) in "WF" else 1
    new: 2 if unicodedata.east_asian_width(char) == "W" else 1

PY-30:
  mistake: Binds the limit but not the field
  edits:
  - old: 'return [lambda row, f=f, n=n: row[f] <= n for f, n in limits.items()]'
    new: 'return [lambda row, n=n: row[f] <= n for f, n in limits.items()]'

PY-31:
  mistake: Sorts the rows, which changes the order and fails on None
  edits:
  - old: 'for city, amount in rows:'
    new: 'for city, amount in sorted(rows):'

PY-32:
  mistake: Decodes each chunk by itself
  edits:
  - old: rest = b""
    new: rest = ""
  - old: '*whole, rest = (rest + chunk).split(b"\n")'
    new: '*whole, rest = (rest + chunk.decode(errors="ignore")).split("\n")'
  - old: yield line.decode().removesuffix("\r")
    new: yield line.removesuffix("\r")
  - old: yield rest.decode()
    new: yield rest

PY-33:
  mistake: Uses sets, so a repeated payment is lost
  edits:
  - old: |-
      if left[row]:
                      left[row] -= 1
                  else:
    new: 'if row not in left:'

PY-34:
  mistake: Takes the calendar year for the week's year
  edits:
  - old: return local.strftime("%G-W%V")
    new: return local.strftime("%Y-W%V")

PY-35:
  mistake: Works in batches, so one slow item holds up the rest
  edits:
  - old: return await asyncio.gather(*map(one, items))
    new: |-
      results = []
          for start in range(0, len(items), limit):
              results += await asyncio.gather(*map(one, items[start : start + limit]))
          return results

PY-36:
  mistake: Uses \b, which finds no boundary beside a Chinese character
  edits:
  - old: return re.sub(r"(?<!\d)(1[3-9]\d)\d{4}(\d{4})(?!\d)", r"\1****\2", text)
    new: return re.sub(r"\b(1[3-9]\d)\d{4}(\d{4})\b", r"\1****\2", text)

SH-01:
  mistake: Loses a last line that has no newline
  edits:
  - old: while IFS= read -r line || [ -n "$line" ]; do
    new: while IFS= read -r line; do

SH-02:
  mistake: Lets a leading zero mean octal
  edits:
  - old: printf '%s%0*d\n' "${BASH_REMATCH[1]}" "${#digits}" "$((10#$digits + 1))"
    new: printf '%s%0*d\n' "${BASH_REMATCH[1]}" "${#digits}" "$((digits + 1))"

SH-03:
  mistake: Replaces the first match, not the ending
  edits:
  - old: target=${file%.jpeg}.jpg
    new: target=${file/.jpeg/.jpg}

SH-04:
  mistake: Reads the status after the if, where it is 0
  edits:
  - old: '"$@" && exit 0'
    new: if "$@"; then exit 0; fi

SH-05:
  mistake: Reverses the order of ties too
  edits:
  - old: sort -k2,2nr -k1,1 | head -n "$1"
    new: sort -k2 -nr | head -n "$1"

SH-06:
  mistake: Leaves the search text to be read as a pattern
  edits:
  - old: printf '%s\n' "${line//"$1"/"$2"}"
    new: printf '%s\n' "${line//$1/"$2"}"

SH-07:
  mistake: Subtracts a month from the 31st
  edits:
  - old: echo "${last%-*}-01 $last"
    new: echo "$(date -u -d "$1 -1 month" +%Y-%m)-01 $last"

SH-08:
  mistake: Goes by modification time
  edits:
  - old: |-
      files=(backup-[0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9].tar)
      for ((i = 0; i < ${#files[@]} - $2; i++)); do
    new: |-
      files=(backup-[0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9].tar)
      mapfile -t files < <(ls -tr -- "${files[@]}")
      for ((i = 0; i < ${#files[@]} - $2; i++)); do

SH-09:
  mistake: Prints nothing when there is no number
  edits:
  - old: while read -r n; do total=$((total + n)); done < <(grep -v '^#')
    new: total=$(grep -v '^#' | awk '{ sum += $1 } END { print sum }')

SH-10:
  mistake: Exits with tee's status
  edits:
  - old: exit "${PIPESTATUS[0]}"
    new: exit "$?"

SH-11:
  mistake: Keeps reading options after --
  edits:
  - old: |-
      --)
              files+=("${@:2}")
              break
              ;;
    new: --) ;;

SH-12:
  mistake: Uses NR == FNR, which fails on an empty first file
  edits:
  - old: awk 'FILENAME == ARGV[1] { seen[$0] = 1; next } !seen[$0]++' "$1" "$2"
    new: awk 'NR == FNR { seen[$0] = 1; next } !seen[$0]++' "$1" "$2"

SH-13:
  mistake: Sorts versions as text
  edits:
  - old: latest=$(tr -d '\r' | grep -E '^v[0-9]+\.[0-9]+\.[0-9]+$' | sort -V | tail -n 1)
    new: latest=$(tr -d '\r' | grep -E '^v[0-9]+\.[0-9]+\.[0-9]+$' | sort | tail -n 1)

SH-14:
  mistake: Waits for all at once, which hides their statuses
  edits:
  - old: |-
      for pid in "${pids[@]}"; do
          wait "$pid" || failed=$((failed + 1))
      done
    new: wait "${pids[@]}" || failed=$((failed + 1))

SH-15:
  mistake: Joins the line to a last line that has no newline
  edits:
  - old: |2
          if [ -s "$1" ] && [ -n "$(tail -c 1 -- "$1")" ]; then
              echo >>"$1"
          fi
    new: ''

SQL-01:
  mistake: Sorts by id
  edits:
  - old: ' ORDER BY raised'
    new: ' ORDER BY id'

SQL-02:
  mistake: Counts the empty row of a left join
  edits:
  - old: COUNT(a.id)
    new: COUNT(*)

SQL-03:
  mistake: Uses NOT IN on a column with NULL
  edits:
  - old: NOT EXISTS (SELECT 1 FROM alarms a WHERE a.device_id = d.id)
    new: d.id NOT IN (SELECT device_id FROM alarms)

SQL-04:
  mistake: Includes the threshold
  edits:
  - old: '> 1000'
    new: '>= 1000'

SQL-05:
  mistake: Counts days, not orders
  edits:
  - old: COUNT(*)
    new: COUNT(DISTINCT day)

SQL-06:
  mistake: Takes the highest id for the latest
  edits:
  - old: a.raised = (SELECT MAX(b.raised)
    new: a.id = (SELECT MAX(b.id)

SQL-07:
  mistake: Accumulates by id
  edits:
  - old: OVER (ORDER BY day)
    new: OVER (ORDER BY id)

SQL-08:
  mistake: Ignores a tie for the largest
  edits:
  - old: SELECT MAX(amount) FROM orders WHERE amount < (SELECT MAX(amount) FROM orders)
    new: SELECT amount FROM orders ORDER BY amount DESC LIMIT 1 OFFSET 1

SQL-09:
  mistake: Includes the unit itself
  edits:
  - old: WHERE parent_id = 2
    new: WHERE id = 2

SQL-10:
  mistake: Drops the rows where it is NULL
  edits:
  - old: SELECT id FROM tickets WHERE owner IS NOT 'li'
    new: SELECT id FROM tickets WHERE owner <> 'li'

SQL-11:
  mistake: Joins both tables, which multiplies rows
  edits:
  - old: |-
      SELECT o.id,
        (SELECT COALESCE(SUM(cents), 0) FROM payments WHERE order_id = o.id),
        (SELECT COALESCE(SUM(cents), 0) FROM refunds WHERE order_id = o.id)
      FROM orders o
    new: |-
      SELECT o.id, COALESCE(SUM(p.cents), 0), COALESCE(SUM(r.cents), 0)
      FROM orders o
      LEFT JOIN payments p ON p.order_id = o.id
      LEFT JOIN refunds r ON r.order_id = o.id
      GROUP BY o.id

SQL-12:
  mistake: Uses RANK, which skips after a tie
  edits:
  - old: SELECT dept, name, DENSE_RANK() OVER (PARTITION BY dept ORDER BY salary DESC) AS place
    new: SELECT dept, name, RANK() OVER (PARTITION BY dept ORDER BY salary DESC) AS place

SQL-13:
  mistake: Numbers repeated logins of one day
  edits:
  - old: WITH days AS (SELECT DISTINCT user_id, date(at) AS day FROM logins),
    new: WITH days AS (SELECT user_id, date(at) AS day FROM logins),

SQL-14:
  mistake: Filters by the UTC date
  edits:
  - old: WHERE date(at, '+8 hours') BETWEEN '2024-05-01' AND '2024-05-31'
    new: WHERE date(at) BETWEEN '2024-05-01' AND '2024-05-31'

SQL-15:
  mistake: Counts rows, not days
  edits:
  - old: SELECT day, SUM(amount) OVER (ORDER BY julianday(day) RANGE 2 PRECEDING) FROM daily
    new: SELECT day, SUM(amount) OVER (ORDER BY julianday(day) ROWS 2 PRECEDING) FROM daily

SQL-16:
  mistake: Divides as integers
  edits:
  - old: SELECT api, AVG(ms) FROM (
    new: SELECT api, SUM(ms) / COUNT(*) FROM (

SQL-17:
  mistake: Filters in WHERE, which drops customers
  edits:
  - old: FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.state = 'paid'
    new: |-
      FROM customers c LEFT JOIN orders o ON o.customer_id = c.id
      WHERE o.state = 'paid' OR o.id IS NULL

SQL-18:
  mistake: Counts bookings that only touch
  edits:
  - old: WHERE (b.ends IS NULL OR a.starts < b.ends) AND (a.ends IS NULL OR b.starts < a.ends)
    new: WHERE (b.ends IS NULL OR a.starts <= b.ends) AND (a.ends IS NULL OR b.starts <= a.ends)

SQL-19:
  mistake: Takes the highest earlier price, not the latest
  edits:
  - old: |-
      SELECT p.cents FROM prices p WHERE p.sku = o.sku AND p.since <= o.day
        ORDER BY p.since DESC LIMIT 1
    new: SELECT MAX(p.cents) FROM prices p WHERE p.sku = o.sku AND p.since <= o.day

SQL-20:
  mistake: Treats all missing addresses as one
  edits:
  - old: WHERE email IS NOT NULL AND id NOT IN (SELECT MIN(id) FROM contacts GROUP BY lower(trim(email)))
    new: WHERE id NOT IN (SELECT MIN(id) FROM contacts GROUP BY lower(trim(email)))

SQL-21:
  mistake: Sets unmatched rows to NULL
  edits:
  - old: SET cents = COALESCE((SELECT c.cents FROM changes c WHERE c.sku = goods.sku), cents)
    new: SET cents = (SELECT c.cents FROM changes c WHERE c.sku = goods.sku)

SQL-22:
  mistake: Overwrites on an equal version
  edits:
  - old: WHERE excluded.version > devices.version
    new: WHERE excluded.version >= devices.version

SQL-23:
  mistake: Counts a course passed twice as two
  edits:
  - old: GROUP BY person HAVING COUNT(DISTINCT course) = (SELECT COUNT(*) FROM required)
    new: GROUP BY person HAVING COUNT(course) = (SELECT COUNT(*) FROM required)

SQL-24:
  mistake: Takes the previous row for the previous month
  edits:
  - old: LEFT JOIN revenue p ON p.month = strftime('%Y-%m', r.month || '-01', '-1 month')
    new: LEFT JOIN revenue p ON p.month = (SELECT MAX(month) FROM revenue WHERE month < r.month)

SQL-25:
  mistake: Starts a session at a gap of exactly 30 minutes
  edits:
  - old: SELECT user_id, SUM(gap IS NULL OR gap > 1800) FROM (
    new: SELECT user_id, SUM(gap IS NULL OR gap >= 1800) FROM (

SQL-26:
  mistake: Compares time and id separately
  edits:
  - old: SELECT id FROM posts WHERE (created, id) < (100, 7)
    new: SELECT id FROM posts WHERE created <= 100 AND id < 7

SQL-27:
  mistake: Uses UNION, which merges equal paths
  edits:
  - old: UNION ALL
    new: UNION

SQL-28:
  mistake: Compares with <>, which misses NULL
  edits:
  - old: ) WHERE place = 1 OR state IS NOT previous
    new: ) WHERE place = 1 OR state <> previous

SQL-29:
  mistake: Compares only the first of each event
  edits:
  - old: |-
      SELECT DISTINCT v.user_id FROM events v
      JOIN events c ON c.user_id = v.user_id AND c.kind = 'cart' AND c.at > v.at
      JOIN events p ON p.user_id = v.user_id AND p.kind = 'pay' AND p.at > c.at
      WHERE v.kind = 'view'
    new: |-
      SELECT user_id FROM events GROUP BY user_id
      HAVING MIN(CASE WHEN kind = 'view' THEN at END) < MIN(CASE WHEN kind = 'cart' THEN at END)
        AND MIN(CASE WHEN kind = 'cart' THEN at END) < MIN(CASE WHEN kind = 'pay' THEN at END)

SQL-30:
  mistake: Lets batches of one day share a running total
  edits:
  - old: SELECT id, qty, SUM(qty) OVER (ORDER BY received, id) - qty AS earlier FROM batches
    new: SELECT id, qty, SUM(qty) OVER (ORDER BY received) - qty AS earlier FROM batches

SQL-31:
  mistake: Also drops staff who have no manager
  edits:
  - old: WHERE id NOT IN (SELECT manager_id FROM staff WHERE manager_id IS NOT NULL)
    new: WHERE manager_id IS NOT NULL AND id NOT IN (SELECT COALESCE(manager_id, 0) FROM staff)

SQL-32:
  mistake: Counts the empty row of a left join
  edits:
  - old: SELECT day, COUNT(a.id) FROM days LEFT JOIN alarms a ON date(a.raised) = day
    new: SELECT day, COUNT(*) FROM days LEFT JOIN alarms a ON date(a.raised) = day

TS-01:
  mistake: Looks events up through the prototype
  edits:
  - old: |-
      const known = Object.hasOwn(MOVES, state) && Object.hasOwn(MOVES[state], event);
        return known ? MOVES[state][event] : null;
    new: return MOVES[state]?.[event] ?? null;

TS-02:
  mistake: Changes the existing line in place
  edits:
  - old: const lines = cart.map((line) => ({ ...line }));
    new: const lines = [...cart];

TS-03:
  mistake: Takes any number for an id
  edits:
  - old: |-
      return typeof id === "number" && Number.isSafeInteger(id) && id > 0 &&
          typeof name === "string" && name.trim() !== "" && Array.isArray(tags) &&
    new: |-
      return typeof id === "number" && id > 0 && typeof name === "string" &&
          name.trim() !== "" && Array.isArray(tags) &&

TS-04:
  mistake: Compares numeric identifiers as text
  edits:
  - old: return order(coreA, coreB) || order(preA, preB);
    new: return order(coreA, coreB) || preA.join(".").localeCompare(preB.join("."));

TS-05:
  mistake: Sleeps after the last failure too
  edits:
  - old: |-
      } catch (error) {
            if (tried >= attempts) throw error;
            await sleep(Math.min(500, 50 * 2 ** tried));
          }
    new: |-
      } catch (error) {
            await sleep(Math.min(500, 50 * 2 ** tried));
            if (tried >= attempts) throw error;
          }

TS-06:
  mistake: Turns dates into empty objects
  edits:
  - old: if (typeof value !== "object" || !value || value instanceof Date) return value;
    new: if (typeof value !== "object" || !value) return value;

TS-07:
  mistake: Decodes the path before splitting it
  edits:
  - old: const wanted = split(pattern), given = split(path.split("?")[0]);
    new: const wanted = split(pattern), given = split(decodeURIComponent(path.split("?")[0]));
  - old: |-
      if (part.startsWith(":") && given[i]) {
              params[part.slice(1)] = decodeURIComponent(given[i]);
            } else if (part !== given[i]) return null;
    new: |-
      if (part.startsWith(":") && given[i]) params[part.slice(1)] = given[i];
            else if (part !== given[i]) return null;

TS-08:
  mistake: Forgets the partly visible last row
  edits:
  - old: const end = Math.ceil((scrollTop + height) / rowHeight);
    new: const end = first + Math.ceil(height / rowHeight);

TS-09:
  mistake: Overlooks a partly checked child
  edits:
  - old: 'return states.some((state) => state !== "none") ? "some" : "none";'
    new: 'return states.some((state) => state === "all") ? "some" : "none";'

TS-10:
  mistake: Ignores the rows removed before the target
  edits:
  - old: rest.splice(before - picked.filter((i) => i < before).length, 0, ...moved);
    new: rest.splice(before, 0, ...moved);

TS-11:
  mistake: Trims the data
  edits:
  - old: if (line.startsWith("data:")) this.data.push(line.slice(5).replace(/^ /, ""));
    new: if (line.startsWith("data:")) this.data.push(line.slice(5).trim());

TS-12:
  mistake: Lets parseInt accept trailing text
  edits:
  - old: if (!/^\d+$/.test(port) || parseInt(port) > 65535) throw new Error("Bad PORT");
    new: if (!(parseInt(port) >= 0) || parseInt(port) > 65535) throw new Error("Bad PORT");

TS-13:
  mistake: Puts the rounding error on the last slice
  edits:
  - old: |-
      const order = [...counts.keys()].sort((a, b) =>
          counts[b] * 100 % total - counts[a] * 100 % total
        );
        for (const index of order.slice(0, spare)) shares[index]++;
    new: shares[shares.length - 1] += spare;

TS-14:
  mistake: Counts every vote, not each person's last
  edits:
  - old: const valid = [...new Map(votes)].filter(([name]) => approvers.includes(name));
    new: const valid = votes.filter(([name]) => approvers.includes(name));

TS-15:
  mistake: Stops at an empty page
  edits:
  - old: if (next === null) return all;
    new: if (!next || !items.length) return all;

TS-16:
  mistake: Spreads the options, so undefined replaces a default
  edits:
  - old: 'return { retries: o.retries ?? 3, prefix: o.prefix ?? "/api", cache: o.cache ?? true };'
    new: 'return { retries: 3, prefix: "/api", cache: true, ...o };'

TS-17:
  mistake: Lets Date roll an impossible day over
  edits:
  - old: 'return date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : null;'
    new: 'return !isNaN(date.getTime()) ? date.toISOString().slice(0, 10) : null;'

TS-18:
  mistake: Rounds where it should cut
  edits:
  - old: return Math.trunc(n / (size / 10)) / 10 + unit;
    new: return Number((n / size).toFixed(1)) + unit;

UI-01:
  mistake: Uses one line for the description
  edits:
  - old: '"textarea"'
    new: '"input"'

UI-02:
  mistake: Gives named days a value axis
  edits:
  - old: '"category"'
    new: '"value"'

UI-03:
  mistake: Makes every column sortable
  edits:
  - old: '"sortable": false'
    new: '"sortable": true'

UI-04:
  mistake: Lays the map over the first row
  edits:
  - old: '"y": 1'
    new: '"y": 0'

UI-05:
  mistake: Shows too few buttons near the end
  edits:
  - old: Math.min(current - 2, total - count + 1)
    new: current - 2
  - old: 'length: count'
    new: 'length: Math.min(count, total - first + 1)'

UI-06:
  mistake: Accepts a title of spaces
  edits:
  - old: (form.title || "").trim()
    new: form.title
