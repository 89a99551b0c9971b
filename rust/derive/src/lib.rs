//! `#[derive(Describe)]`. Use it through `riposte_core::data::schema`, which documents it.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, Error, Fields, LitStr, Meta, parse_macro_input};

/// Describes a struct or an enum by its fields, doc comments, serde defaults and `#[edit(..)]`.
#[proc_macro_derive(Describe, attributes(edit))]
pub fn describe(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let kind = match &input.data {
        Data::Struct(data) => {
            let fields = fields(&data.fields, serde_default(&input.attrs)?)?;
            quote!(Kind::Record(#fields))
        }
        Data::Enum(data) => {
            let mut variants = Vec::new();
            for variant in &data.variants {
                let (name, help) = (variant.ident.to_string(), help(&variant.attrs));
                let fields = fields(&variant.fields, None)?;
                variants.push(quote!(Variant::new(#name, #help, #fields)));
            }
            quote!(Kind::Choice(vec![#(#variants),*]))
        }
        Data::Union(_) => return Err(Error::new_spanned(input, "a union can't be data")),
    };
    let name = &input.ident;
    Ok(quote! {
        impl ::riposte_core::data::schema::Describe for #name {
            // Only a crate that asks for the schema then compiles this.
            #[inline]
            fn kind() -> ::riposte_core::data::schema::Kind {
                use ::riposte_core::data::schema::*;
                #kind
            }
        }
    })
}

/// `default` makes the whole struct's default value, if serde has one.
fn fields(fields: &Fields, default: Option<TokenStream>) -> syn::Result<TokenStream> {
    let mut described = Vec::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let (name, ty, help) =
            (member.to_token_stream().to_string().replace("r#", ""), &field.ty, help(&field.attrs));
        let default = match (serde_default(&field.attrs)?, &default) {
            (Some(make), _) => quote!(.default::<#ty>(&#make())),
            (None, Some(make)) => quote!(.default(&{ let whole: Self = #make(); whole }.#member)),
            (None, None) => quote!(),
        };
        let (methods, values): (Vec<_>, Vec<_>) =
            options(&field.attrs, "edit")?.into_iter().unzip();
        described.push(quote!(Field::new::<#ty>(#name, #help) #default #(.#methods(#values))*));
    }
    Ok(quote!(vec![#(#described),*]))
}

fn help(attributes: &[Attribute]) -> TokenStream {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(&doc.value),
        _ => None,
    });
    quote!(concat!(#(#lines),*))
}

/// The function that `#[serde(default)]` or `#[serde(default = "path")]` calls.
fn serde_default(attributes: &[Attribute]) -> syn::Result<Option<TokenStream>> {
    match options(attributes, "serde")?.into_iter().find(|(key, _)| key.is_ident("default")) {
        Some((_, path)) if path.is_empty() => Ok(Some(quote!(Default::default))),
        Some((_, path)) => syn::parse2::<LitStr>(path)?.parse().map(Some),
        None => Ok(None),
    }
}

/// Each `key` or `key = value` of the attributes with this name.
fn options(attributes: &[Attribute], name: &str) -> syn::Result<Vec<(syn::Path, TokenStream)>> {
    let mut options = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
        attribute.parse_nested_meta(|option| {
            let mut value = TokenStream::new();
            option.input.parse::<Option<syn::Token![=]>>()?;
            while !option.input.is_empty() && !option.input.peek(syn::Token![,]) {
                value.extend([option.input.parse::<TokenTree>()?]);
            }
            options.push((option.path, value));
            Ok(())
        })?;
    }
    Ok(options)
}
