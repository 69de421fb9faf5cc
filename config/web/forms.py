from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """One look for every form, allauth's included."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
