<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ site.base_url }}</loc></url>
{% for entry in entries %}
<url><loc>{{ site.base_url }}{{ folder_of(entry.id) }}</loc></url>
{% endfor %}
</urlset>
