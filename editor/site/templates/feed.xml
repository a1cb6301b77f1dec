<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<title>Benchmarks: new, corrected and retracted</title>
<id>{{ site.base_url or "urn:benchwiki:feed" }}</id>
<link rel="self" href="{{ site.base_url }}feed.xml"/>
<link href="{{ site.base_url }}changes.html"/>
<updated>{{ build.built_at.isoformat() }}</updated>
<author><name>Benchmark catalogue</name></author>
{% for entry in entries %}
<entry>
<title type="text">{{ entry.title }}</title>
<id>{{ site.base_url ~ folder_of(entry.id) if site.base_url else "urn:benchwiki:" ~ entry.id }}#{{ entry.key }}</id>
<link href="{{ site.base_url }}{{ path_of(entry.id) }}"/>
<updated>{{ entry.day }}T00:00:00Z</updated>
<category term="{{ entry.kind }}"/>
<summary type="text">{{ entry.text }}</summary>
</entry>
{% endfor %}
</feed>
